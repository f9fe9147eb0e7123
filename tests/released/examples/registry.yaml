images:
  mine: {build: image}
methods:
  shift@r:
    image: mine
    command: [Rscript, --vanilla, "{kit}/dispatch.R", "{adapter}"]
    adapter: shift.R
    needs: [genes, sets]
    settings: {exact: false}
