# quick.yaml
summary: Two overlap tests under one null.
methods: [overlap, fisher]
protocols: {observed: null, gene-labels: 5}  # Replicates; null means the usual number.
settings: {list: "top:50"}
