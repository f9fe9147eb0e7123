"""The former name of `published`, until its last user has moved."""

from enrichbench.scorecards.published import in_context as in_context
