"""A benchmark of pathway enrichment methods. Each command is also a function here.

Names are imported on first use, so that `enrichbench --help` need not load the numerical stack.
`__init__.pyi` lists them, for editors and for the loader alike.
"""

import lazy_loader

__version__ = "0.3.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
