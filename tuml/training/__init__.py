"""Labelled tables, training and evaluation."""

from tuml.training.estimator import TableClassifier
from tuml.training.evaluation import Scores, evaluate
from tuml.training.labelled import LabelledTable, read_labelled
from tuml.training.views import in_view
from tuml.training.workflow import Training, train

__all__ = ["LabelledTable", "Scores", "TableClassifier", "Training", "evaluate", "in_view", "read_labelled", "train"]
