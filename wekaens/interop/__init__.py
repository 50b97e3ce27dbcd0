"""To and from Weka's GUI. The scikit-learn estimators are in ``wekaens.interop.estimators``."""

from typing import TYPE_CHECKING

from wekaens.core.lazy import lazily

if TYPE_CHECKING:
    from wekaens.interop.comparison.rerun import compare
    from wekaens.interop.comparison.result import Comparison
    from wekaens.interop.experimenter import export_study
    from wekaens.interop.explorer.evaluate import evaluate, evaluate_model, train
    from wekaens.interop.explorer.result import Evaluation
    from wekaens.interop.gui import open_gui
    from wekaens.interop.model import Model, load_model
    from wekaens.interop.package import write_package
    from wekaens.interop.programs import java_command
    from wekaens.jvm.runtime import JAR
else:
    __getattr__, __dir__ = lazily(__name__)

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
