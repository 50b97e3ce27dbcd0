"""Bagging, Cragging and the decomposition of ensemble loss, over Weka's learners.

The public interface is what ``__all__`` lists here and in each subpackage.
"""

from importlib.metadata import version

from wekaens import advice, analysis, data, interop, report
from wekaens.data.costs import read_costs
from wekaens.data.dataset import Dataset
from wekaens.data.loading import load_dataset
from wekaens.errors import InputError, WekaensError, WekaensWarning
from wekaens.replication.bouckaert import replicate_bouckaert
from wekaens.replication.claims import check_claims, compare_marks
from wekaens.replication.thesis import replicate
from wekaens.study.custom import CustomScheme
from wekaens.study.importing import study_from_arrays, study_from_file, study_from_sklearn
from wekaens.study.results import Fold, Predictions
from wekaens.study.running import run
from wekaens.study.schemes import AttributeResampling, Bagging, Cragging, Scheme, Subagging
from wekaens.study.study import Study, load_study

__version__ = version("wekaens")

__all__ = [
    "AttributeResampling",
    "Bagging",
    "Cragging",
    "CustomScheme",
    "Dataset",
    "Fold",
    "InputError",
    "Predictions",
    "Scheme",
    "Study",
    "Subagging",
    "WekaensError",
    "WekaensWarning",
    "advice",
    "analysis",
    "check_claims",
    "compare_marks",
    "data",
    "interop",
    "load_dataset",
    "load_study",
    "read_costs",
    "replicate",
    "replicate_bouckaert",
    "report",
    "run",
    "study_from_arrays",
    "study_from_file",
    "study_from_sklearn",
]
