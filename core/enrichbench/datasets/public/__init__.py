"""Public suites and resources: one client for each service, and catalogues of what to ask for."""
