summary: What `score` runs unless told otherwise.
methods: [gsva]
