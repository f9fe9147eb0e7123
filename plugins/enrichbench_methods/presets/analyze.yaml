summary: What `analyze` runs unless told otherwise.
# The first of these needs no calibration.
methods: [modset]
trusted_because: it allows for the correlation between genes, with any number of samples
# For the hundreds of calibration runs only, the observed labelling's among them. These need just
# an order of labellings, which a statistic gives where a method's own few draws run out.
settings: {permutations: 200, multilevel: false}
