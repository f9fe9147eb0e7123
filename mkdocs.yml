site_name: enrichbench
theme:
  name: readthedocs
  highlightjs: false
extra_css: [tables.css]
validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [core]
          options:
            docstring_style: numpy
            docstring_options: {warnings: false}
            docstring_section_style: list
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
nav:
  - index.md
  - Tutorials: [benchmark-my-method.md, analyse-my-data.md, r.md, which-method.md]
  - Evidence: [results.md, leaderboards.md, validation.md, papers.md, performance.md]
  - Analysing:
      - findings.md
      - inputs.md
      - tables-of-results.md
      - designs.md
      - sets.md
      - analyze.md
      - sample-scores.md
      - pipelines.md
  - Benchmarking:
      - protocols.md
      - scores.md
      - suites.md
      - formats.md
      - cluster.md
      - simulation.md
      - relate.md
  - Writing a method: [plugins.md, containers.md, contract.md]
  - Reference: [glossary.md, methods.md, commands.md, tables.md, api.md]
