package wekaens;

import weka.classifiers.Classifier;
import weka.classifiers.SingleClassifierEnhancer;
import weka.core.Instance;
import weka.core.Instances;

/** A member that sees every row on the axes of its rotation. */
final class Rotated extends SingleClassifierEnhancer implements Approximate {
  private static final long serialVersionUID = 1L;

  private final Rotation rotation;

  Rotated(Rotation rotation, Classifier trained) {
    this.rotation = rotation;
    m_Classifier = trained;
  }

  @Override
  public void buildClassifier(Instances data) throws Exception {
    m_Classifier.buildClassifier(rotation.apply(data));
  }

  @Override
  public double[] distributionForInstance(Instance row) throws Exception {
    return m_Classifier.distributionForInstance(rotation.apply(row));
  }

  @Override
  public double classifyInstance(Instance row) throws Exception {
    return m_Classifier.classifyInstance(rotation.apply(row));
  }

  @Override
  public boolean mayDiffer() {
    return m_Classifier instanceof Approximate && ((Approximate) m_Classifier).mayDiffer();
  }

  @Override
  public void makeExactFor(Instance row) throws Exception {
    if (m_Classifier instanceof Approximate) {
      ((Approximate) m_Classifier).makeExactFor(rotation.apply(row));
    }
  }

  @Override
  public String toString() {
    return rotation + "\n\n" + m_Classifier;
  }
}
