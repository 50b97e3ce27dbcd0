package wekaens;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Independent steps on several threads. */
public final class Parallel {
  /** One of the steps, by its number. */
  public interface Step {
    void run(int number) throws Exception;
  }

  private Parallel() {}

  /** Runs so many steps. An interrupt or a failure stops the rest, and the first one is thrown. */
  public static void forEach(int count, int threads, Step step) throws Exception {
    if (threads <= 1) {
      for (int number = 0; number < count; number++) {
        Trainer.stopIfInterrupted();
        step.run(number);
      }
      return;
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<Future<?>> steps = new ArrayList<>();
      for (int number = 0; number < count; number++) {
        int own = number;
        steps.add(pool.submit(() -> run(step, own)));
      }
      for (Future<?> each : steps) {
        each.get();
      }
    } catch (ExecutionException failure) {
      if (failure.getCause() instanceof Error) {
        throw (Error) failure.getCause();
      }
      throw (Exception) failure.getCause();
    } finally {
      pool.shutdownNow();
    }
  }

  private static Void run(Step step, int number) throws Exception {
    step.run(number);
    return null;
  }
}
