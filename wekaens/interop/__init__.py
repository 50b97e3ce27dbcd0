"""To and from Weka's GUI. The scikit-learn estimators are in ``wekaens.interop.estimators``."""

from wekaens.interop.comparing import compare
from wekaens.interop.comparison import Comparison
from wekaens.interop.evaluating import evaluate, evaluate_model, train
from wekaens.interop.evaluation import Evaluation
from wekaens.interop.experimenter import export_study
from wekaens.interop.model import Model, load_model
from wekaens.interop.package import write_package
from wekaens.interop.programs import java_command, open_gui
from wekaens.jvm.runtime import JAR

__all__ = [
    "JAR",
    "Comparison",
    "Evaluation",
    "Model",
    "compare",
    "evaluate",
    "evaluate_model",
    "export_study",
    "java_command",
    "load_model",
    "open_gui",
    "train",
    "write_package",
]
