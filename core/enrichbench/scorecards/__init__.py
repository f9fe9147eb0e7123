"""A scorecard is one method's result on one suite, small enough to publish."""
