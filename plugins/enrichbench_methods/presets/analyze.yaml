summary: What `analyze` runs unless told otherwise.
# Of methods that do equally well on planted sets, the first is recommended. netperm leads as it
# holds its error rate under every null on the human suite.
methods: [netperm, fisher, camera, fgsea, roast, padog]
# For the hundreds of calibration runs only, the observed labelling's among them. These need just
# an order of labellings, which a method's statistic gives where its own few draws run out.
settings: {permutations: 200, multilevel: false}
