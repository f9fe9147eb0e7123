from .base.errors import EnrichbenchError as EnrichbenchError
from .base.errors import Skip as Skip
from .engine.progress import Watcher as Watcher
from .model import Result as Result
from .registry import method as method
from .workflows.analysis.analyze import analyze as analyze
from .workflows.analysis.plot import plot as plot
from .workflows.analysis.reading import read_matrix as read_matrix
from .workflows.analysis.result import Analysis as Analysis
from .workflows.analysis.result import read_results as read_results
from .workflows.benchmark.evaluate import evaluate as evaluate
from .workflows.benchmark.leaderboard import leaderboard as leaderboard
from .workflows.benchmark.publish import publish as publish
from .workflows.benchmark.report import report as report
from .workflows.benchmark.run import run as run
from .workflows.benchmark.verify import verify as verify
from .workflows.conformance.check import assert_conforms as assert_conforms
from .workflows.conformance.check import check as check
from .workflows.normality.normality import normality as normality
from .workflows.relate.relate import relate as relate
from .workflows.resources.cache import cache as cache
from .workflows.resources.fetch import fetch as fetch
from .workflows.resources.images import images as images
from .workflows.resources.methods import methods as methods
from .workflows.scaffold.new_plugin import new_plugin as new_plugin
from .workflows.simulation.simulate import simulate as simulate

__version__: str
