"""R's .rda and .rds files, read without R."""

import warnings
from typing import Any


def read_r(content: bytes) -> Any:
    """The content of an R data file. An S4 object comes as a namespace of its slots."""
    import rdata

    with warnings.catch_warnings():
        # rdata warns of every class that it has no constructor for, and of a missing file name.
        warnings.simplefilter("ignore")
        try:
            return rdata.conversion.convert(rdata.parser.parse_data(content))
        except NotImplementedError as error:
            raise ValueError(f"it is not R data: {error}") from None
