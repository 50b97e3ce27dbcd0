"""A JVM starts once in a process, so each of these needs a process of its own."""

import os
import subprocess
import sys
import textwrap

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and fork")


def python(script, **env):
    command = [sys.executable, "-c", textwrap.dedent(script)]
    root = os.pathsep.join(sys.path)
    env = {**os.environ, "PYTHONPATH": root, **env}
    return subprocess.run(command, capture_output=True, text=True, timeout=120, env=env)


def test_importing_starts_no_jvm_and_running_leaves_no_trace(tmp_path):
    done = python(
        """
        import logging, jpype, wekaens
        assert not jpype.isJVMStarted()
        wekaens.run("iris", schemes="base", runs=1)
        assert not logging.getLogger().handlers
        """,
        HOME=str(tmp_path),
        PATH="",
        JAVA_HOME="",
    )

    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert not (tmp_path / "wekafiles").exists()


def test_a_jvm_started_in_another_thread_lets_the_process_end():
    done = python("""
        import threading, wekaens
        thread = threading.Thread(target=lambda: print(len(wekaens.load_dataset("iris"))))
        thread.start()
        thread.join()
    """)

    assert (done.returncode, done.stdout) == (0, "150\n")


@posix_only
def test_ctrl_c_raises_in_python_and_the_next_run_works():
    done = python("""
        import os, signal, threading, wekaens
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
        wekaens.run("iris", schemes="base", runs=1)
        threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            wekaens.run("creditg", schemes="bagging:20:10000", runs=1)
        except KeyboardInterrupt:
            print(wekaens.run("iris", schemes="base", runs=1).methods)
    """)

    assert (done.returncode, done.stdout, done.stderr) == (0, "['base']\n", "")


@posix_only
def test_a_forked_child_is_told_to_spawn_instead_of_hanging():
    done = python("""
        import gc, os, signal, wekaens
        wekaens.load_dataset("iris")
        if os.fork() == 0:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(20)  # A child that hangs must not outlive the test.
            ballast = b"x" * 2**28  # Once memory has grown, JPype has Java collect too.
            gc.collect()
            try:
                wekaens.load_dataset("iris")
            except wekaens.WekaensError as error:
                print(error, flush=True)
            os._exit(0)
        os.wait()
    """)

    assert "get_context('spawn')" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="the cache's place is set in Linux's way")
def test_the_first_command_archives_javas_classes_and_a_damaged_archive_does_no_harm(cli, tmp_path):
    def evaluate(**env):
        words = ["evaluate", "iris", "--classifier", "J48", "--format", "csv"]
        return cli(*words, env={"XDG_CACHE_HOME": str(tmp_path), **env})

    cli("evaluate", "iris", "--classifier", "Typo", env={"XDG_CACHE_HOME": str(tmp_path)})
    assert not list((tmp_path / "wekaens").glob("classes-*"))
    first = evaluate()
    (archive,) = (tmp_path / "wekaens").glob("classes-*")
    insisting = evaluate(JAVA_TOOL_OPTIONS="-Xshare:on")
    archive.unlink()
    archive.write_bytes(b"damaged")

    assert (first.returncode, first.stderr) == (0, "")
    assert insisting.stdout == evaluate().stdout == first.stdout
