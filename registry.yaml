# The first-party container methods. docs/contract.md describes what their commands get.
# An `agreement` starts by saying what was run. A stand-in is an image built by hand from Debian's R
# and the source of that very version of the package, since no image could be pulled for testing.

images:
  r: {build: containers/r}
  binox: {build: containers/binox}
  tmod: {build: containers/tmod}
  category:
    pull: "quay.io/biocontainers/bioconductor-category:2.60.0--r41hdfd78af_0@sha256:888894204cc6d0660386c8e20c5bb0321556c98197b3a5c342a089995314a657"
  dose:
    pull: "quay.io/biocontainers/bioconductor-dose:3.20.0--r41hdfd78af_0@sha256:8b90b33fe28ad723ae00c286df15f1c4a58be2359427bcaaae0cd1f43739376f"
  enrichmentbrowser:
    pull: "quay.io/biocontainers/bioconductor-enrichmentbrowser:2.24.0--r41hdfd78af_0@sha256:0b71a9e2208aac01902cd5bd1ee5e8f33aca194e6e9d2703bc8c54359c686471"
  fgsea:
    pull: "quay.io/biocontainers/bioconductor-fgsea:1.20.0--r41hc247a5b_2@sha256:e5ba13f819fa121a77bb37ce262483fbc435c6195eeeaf267da7f742aedf6b92"
  globaltest:
    pull: "quay.io/biocontainers/bioconductor-globaltest:5.48.0--r41hdfd78af_0@sha256:a469741291e12972064393adafd2c398a805a996b3f1d15fee9f0beb4236fc8d"
  gostats:
    pull: "quay.io/biocontainers/bioconductor-gostats:2.60.0--r41hdfd78af_0@sha256:dac96483e0dfbdfef1d60039f2694a4fa4a989baa9a3b671f6eafaf88557fad9"
  gsar:
    pull: "quay.io/biocontainers/bioconductor-gsar:1.28.0--r41hdfd78af_0@sha256:d4abdf74d9216462a903abf1ecc4822dc18b0dadcfc5a917f198c31a5a1d2feb"
  padog:
    pull: "quay.io/biocontainers/bioconductor-padog:1.36.0--r41hdfd78af_0@sha256:649c44d522b6614404306c6e551b63365b8a07bf9196f63fa66f1eb37e6b984c"
  pathnet:
    pull: "quay.io/biocontainers/bioconductor-pathnet:1.34.0--r41hdfd78af_0@sha256:c853379d2f678e6c1f89d51e8f887f84c8ecc61ed9403f0b899b6f79308521a3"
  rontotools:
    pull: "quay.io/biocontainers/bioconductor-rontotools:2.34.0--r44hdfd78af_0@sha256:326f0aa603e441fedbbf07aa598cd4c6f1e653e40072c5c312fd5f69f5cb3da1"
  spia:
    pull: "quay.io/biocontainers/bioconductor-spia:2.46.0--r41hdfd78af_0@sha256:6d02a3b3c635d28d5e0efb1e14bec2a2dfea8453876fa0b893a4db2ba0125d23"

templates:
  r: &r
    command: [Rscript, --vanilla, "{kit}/dispatch.R", "{adapter}"]
    helpers: [&common containers/r/adapters/common.R]
  overlap: &overlap
    <<: *r
    family: overlap
    hypothesis: competitive
    needs: [de, sets]
  fold-changes: &fold-changes
    <<: *r
    family: per-gene
    hypothesis: competitive
    needs: [de, genes, sets]
    citation: Nguyen et al. 2019
    departures: A set with no listed gene, or with all of them, gets p = 1.
  ranking: &ranking
    <<: *r
    family: per-gene
    hypothesis: competitive
    needs: [genes, sets, seeds]
  per-gene: &per-gene
    <<: *r
    family: per-gene
    needs: [expression, design, sets, seeds]
    settings: {permutations: 2000}
  multivariate: &multivariate
    <<: *per-gene
    family: multivariate
    hypothesis: self-contained
    departures: Paired designs are declined.
  topology: &topology
    <<: *r
    family: topology
    hypothesis: competitive
    helpers: [*common, &graphs containers/bioconductor/adapters/topology.R]
    settings: {permutations: 2000}
  cepa: &cepa
    <<: *topology
    helpers: [*common, *graphs, containers/cran/adapters/cepa.R]
  network: &network
    <<: *r
    family: network
    hypothesis: competitive
    needs: [de, sets, network, seeds]
  omits: &omits >-
    A set without a listed gene gets p = 1. The package leaves it out, which would inflate a
    false-positive rate over tested sets; `omit_no_overlap=true` does the same.

methods:
  # On the image that is built from Debian's packages.

  fisher@r: &fisher
    <<: *overlap
    image: r
    adapter: containers/r/adapters/fisher.R
    settings: {discount: false}
    summary: R's `fisher.test`, one-sided, on the overlap with the gene list.
    citation: Fisher 1922
    agreement: &twin Run in its image. p-values equal the native method's to 1e-6.

  ease@r:
    <<: *fisher
    settings: {discount: true}
    summary: R's `fisher.test` with one gene taken out of the overlap, as in DAVID.
    citation: Hosack et al. 2003
    doi: 10.1186/gb-2003-4-10-r70

  webgestalt@r:
    <<: *overlap
    image: r
    adapter: containers/r/adapters/webgestalt.R
    settings: {omit_no_overlap: false}
    summary: WebGestaltR's overlap test, among the genes that are in some set.
    citation: Liao et al. 2019
    doi: 10.1093/nar/gkz401
    departures: *omits
    agreement: >-
      Run in its image. p-values equal the native method's to 1e-6, down to the package's own
      precision of 1e-15.

  ks@r:
    <<: *fold-changes
    image: r
    adapter: containers/r/adapters/ks.R
    summary: R's `ks.test` on the fold changes of listed genes inside and outside the set.
    departures: A set with no listed gene, or with all of them, gets p = 1. D has no sign.
    agreement: *twin

  wilcoxon@r:
    <<: *fold-changes
    image: r
    adapter: containers/r/adapters/wilcoxon.R
    signed: true
    summary: R's `wilcox.test` on the fold changes of listed genes inside and outside the set.
    agreement: *twin

  camera@r: &camera
    <<: *per-gene
    image: r
    adapter: containers/r/adapters/camera.R
    signed: true
    adjusts: true
    hypothesis: competitive
    needs: [expression, design, sets]
    settings: {correlation: 0.01, estimate_correlation: false, trend: false}
    summary: limma's `camera` with a fixed correlation between genes.
    citation: Wu and Smyth 2012
    doi: 10.1093/nar/gks461
    departures: &limma >-
      Counts go through `voom`. limma gives a direction and no statistic, so the statistic is the
      signed normal deviate of the p-value.
    agreement: *twin

  camera-flex@r:
    <<: *camera
    settings: {correlation: 0.01, estimate_correlation: true, trend: false}
    summary: limma's `camera` with the correlation estimated for each set.
    agreement: >-
      Run in its image. p-values equal the native method's to 1e-6, except on paired counts, where
      the two use different bases for the residuals.

  roast@r:
    <<: *per-gene
    image: r
    adapter: containers/r/adapters/roast.R
    signed: true
    adjusts: true
    hypothesis: self-contained
    summary: limma's `mroast`, a rotation test of the set's mean z.
    citation: Wu et al. 2010
    doi: 10.1093/bioinformatics/btq401
    departures: *limma
    agreement: &sampled-twin >-
      Run in its image. p-values agree with the native method's within Monte Carlo error.

  gsva@r: &gsva
    <<: *per-gene
    image: r
    adapter: containers/r/adapters/gsva.R
    signed: true
    adjusts: true
    hypothesis: hybrid
    needs: [expression, design, sets]
    settings: {poisson: false, score: gsva}
    summary: GSVA's score for each sample, tested by limma.
    citation: Hänzelmann et al. 2013
    doi: 10.1186/1471-2105-14-7
    departures: >-
      Counts are taken to log2 CPM for the Gaussian kernel; `poisson=true` gives them to the
      Poisson kernel as they are.
    agreement: *twin

  ssgsea@r:
    <<: *gsva
    settings: {score: ssgsea}
    summary: GSVA's ssGSEA score for each sample, tested by limma.
    citation: Barbie et al. 2009
    doi: 10.1038/nature08460
    departures: &logs Counts are taken to log2 CPM.

  zscore@r:
    <<: *gsva
    hypothesis: self-contained
    settings: {score: zscore}
    summary: GSVA's combined z-score for each sample, tested by limma.
    citation: Lee et al. 2008
    doi: 10.1371/journal.pcbi.1000217
    departures: *logs

  plage@r:
    <<: *gsva
    hypothesis: self-contained
    signed: false
    settings: {score: plage}
    summary: GSVA's first principal component of the set, tested by limma.
    citation: Tomfohr et al. 2005
    doi: 10.1186/1471-2105-6-225
    departures: *logs

  camerapr@r:
    <<: *ranking
    image: r
    adapter: containers/r/adapters/camerapr.R
    signed: true
    needs: [genes, sets]
    settings: {correlation: 0.01}
    summary: limma's `cameraPR` on the genes' t.
    citation: Wu and Smyth 2012
    doi: 10.1093/nar/gks461
    agreement: *twin

  fry@r:
    <<: *per-gene
    image: r
    adapter: containers/r/adapters/fry.R
    signed: true
    adjusts: true
    hypothesis: self-contained
    needs: [expression, design, sets]
    settings: {}
    summary: limma's `fry`, the limit of `roast` for infinitely many rotations.
    citation: Giner and Smyth 2016
    departures: *limma
    agreement: >-
      Run in its image. p-values equal the native method's to 1e-6, except on paired counts, where
      the two use different bases for the residuals.

  romer@r:
    <<: *per-gene
    image: r
    adapter: containers/r/adapters/romer.R
    signed: true
    adjusts: true
    hypothesis: hybrid
    summary: limma's `romer`, a rotation test of the set's mean rank.
    citation: Majewski et al. 2010
    doi: 10.1182/blood-2009-12-260760
    departures: The p-value is twice the smaller tail, and the statistic the tails' difference.
    agreement: *sampled-twin

  ulm@r: &decoupler
    <<: *ranking
    image: r
    adapter: containers/r/adapters/decoupler.R
    signed: true
    needs: [genes, weights]
    settings: {jointly: false}
    summary: decoupleR's regression of the genes' t on their weights in the set.
    citation: Badia-i-Mompel et al. 2022
    doi: 10.1093/bioadv/vbac016
    agreement: *twin

  mlm@r:
    <<: *decoupler
    settings: {jointly: true}
    summary: decoupleR's regression of the genes' t on the weights of all sets at once.
    departures: It fails if a set is a combination of others.

  goseq@r:
    <<: *overlap
    image: r
    adapter: containers/r/adapters/goseq.R
    adjusts: true
    needs: [de, expression, sets]
    summary: goseq's Wallenius test, with total counts or mean expression as the bias.
    citation: Young et al. 2010
    doi: 10.1186/gb-2010-11-2-r14
    departures: Genes in no set count (`use_genes_without_cat`).
    agreement: Run in its image. p-values equal the native method's to 0.2% or better.

  qusage@r:
    <<: *per-gene
    image: r
    adapter: containers/r/adapters/qusage.R
    signed: true
    hypothesis: self-contained
    needs: [expression, design, sets]
    settings: {points: 4096}
    summary: qusage's convolution of the genes' t distributions, on a grid of `points`.
    citation: Yaari et al. 2013
    doi: 10.1093/nar/gkt660
    departures: Blocks must be pairs. The p-value can be 0.
    agreement: >-
      Run in its image. Statistics equal the native method's to 1e-6, and p-values tend
      to its own as `points` rises.

  gsa@r:
    <<: *per-gene
    image: r
    adapter: containers/r/adapters/gsa.R
    signed: true
    hypothesis: hybrid
    summary: GSA's restandardised maxmean statistic against sample permutations.
    citation: Efron and Tibshirani 2007
    doi: 10.1214/07-AOAS101
    departures: The p-value is twice the smaller of the package's two tails, and can be 0.
    agreement: *sampled-twin

  nstat@r:
    <<: *multivariate
    image: r
    adapter: containers/r/adapters/nstat.R
    summary: energy's `eqdist.etest`, the energy distance between the groups.
    citation: Székely and Rizzo 2004
    agreement: *sampled-twin

  # On an image that is built from conda-forge's packages.

  cerno@r:
    <<: *ranking
    image: tmod
    adapter: containers/tmod/adapters/cerno.R
    needs: [genes, sets]
    summary: tmod's CERNO test of the ranking by |t|.
    citation: Zyla et al. 2019
    doi: 10.1093/bioinformatics/btz447
    agreement: *twin

  # On BioContainers images.

  gostats@r:
    <<: *overlap
    image: gostats
    adapter: containers/bioconductor/adapters/gostats.R
    settings: {omit_no_overlap: false}
    summary: Category's `hyperGTest`, which is what GOstats runs for pathways.
    citation: Falcon and Gentleman 2007
    departures: *omits
    agreement: >-
      Run in a stand-in image. With Category 2.60.0, p-values equal those of a direct call to 1e-6.

  fgsea@r:
    <<: *ranking
    image: fgsea
    adapter: containers/bioconductor/adapters/fgsea.R
    signed: true
    settings: {permutations: 2000, multilevel: true}
    summary: fgsea's running sum down the ranking by t, against random gene sets.
    citation: Korotkevich et al. 2019
    doi: 10.1101/060012
    departures: p-values have no lower bound (`eps = 0`).
    agreement: >-
      Run in a stand-in image. With fgsea 1.20.0, simple and multilevel p-values agree with those of
      direct calls within Monte Carlo error.

  fgsea@dose:
    <<: *ranking
    image: dose
    adapter: containers/bioconductor/adapters/dose.R
    signed: true
    settings: {permutations: 2000}
    summary: DOSE's GSEA, which shuffles genes; what Buzzao et al. 2024 call GSEA.
    citation: Yu et al. 2015
    doi: 10.1093/bioinformatics/btu684
    agreement: >-
      Run in a stand-in image. With DOSE 3.20.0, p-values agree with those of clusterProfiler's
      `GSEA(by = "DOSE")` within Monte Carlo error.

  padog@r:
    <<: *per-gene
    image: padog
    adapter: containers/bioconductor/adapters/padog.R
    hypothesis: hybrid
    summary: PADOG's mean absolute t, with less weight on genes that are in many sets.
    citation: Tarca et al. 2012
    doi: 10.1186/1471-2105-13-136
    departures: Sets of any size are tested (`Nmin = 1`).
    agreement: >-
      Run in a stand-in image. With PADOG 1.36.0, scores equal those of a direct call to 1e-6, and
      p-values agree within Monte Carlo error.

  safe@r:
    <<: *per-gene
    image: enrichmentbrowser
    adapter: containers/bioconductor/adapters/safe.R
    hypothesis: hybrid
    summary: safe's sum of the ranks of absolute t, against sample permutations.
    citation: Barry et al. 2005
    doi: 10.1093/bioinformatics/bti260
    agreement: >-
      Run in a stand-in image. With safe 3.34.0, p-values agree with those of a direct call within
      Monte Carlo error.

  samgs@r:
    <<: *per-gene
    image: enrichmentbrowser
    adapter: containers/bioconductor/adapters/samgs.R
    hypothesis: self-contained
    summary: EnrichmentBrowser's SAM-GS, a sum of squared SAM statistics.
    citation: Dinu et al. 2007
    doi: 10.1186/1471-2105-8-242
    departures: Paired designs are declined. The p-value can be 0.
    agreement: >-
      Run in a stand-in image. With EnrichmentBrowser 2.24.0, statistics equal those of a direct call
      to 1e-6, and p-values agree within Monte Carlo error.

  globaltest@r:
    <<: *multivariate
    image: globaltest
    adapter: containers/bioconductor/adapters/globaltest.R
    needs: [expression, design, sets]
    settings: {}
    summary: globaltest's `gt`, a score test of the set's genes as predictors of the group.
    citation: Goeman et al. 2004
    doi: 10.1093/bioinformatics/btg382
    agreement: >-
      Run in a stand-in image. With globaltest 5.48.0, statistics and p-values equal those of a direct
      call to 1e-6. Its p-values below 1e-10 are less exact than those of `globaltest`.

  gseattperm@r:
    <<: *multivariate
    image: category
    adapter: containers/bioconductor/adapters/gseattperm.R
    signed: true
    summary: Category's `gseattperm`, the sum of t against sample permutations.
    citation: Jiang and Gentleman 2007
    doi: 10.1093/bioinformatics/btl599
    departures: >-
      The p-value is twice the smaller of the package's two tails, and can be 0. The statistic is
      the lower tail minus the upper. Paired designs are declined.
    agreement: >-
      Run in a stand-in image. With Category 2.60.0, p-values agree with those of a direct call within
      Monte Carlo error.

  ks-mean@r: &gsar
    <<: *multivariate
    image: gsar
    adapter: containers/bioconductor/adapters/gsar.R
    settings: {permutations: 2000, radial: false}
    summary: GSAR's `KStest` of a shift, along the samples' minimum spanning tree.
    citation: Rahmatallah et al. 2017
    doi: 10.1186/s12859-017-1482-6
    agreement: >-
      Run in a stand-in image. With GSAR 1.28.0, statistics equal those of a direct call to 1e-6, and
      p-values agree within Monte Carlo error.

  ks-variance@r:
    <<: *gsar
    settings: {permutations: 2000, radial: true}
    summary: GSAR's `RKStest` of spread, outwards from the centre of the spanning tree.

  spia@r:
    <<: *topology
    image: spia
    adapter: containers/bioconductor/adapters/spia.R
    signed: true
    needs: [de, genes, sets, topology]
    settings: {permutations: 2000, omit_no_overlap: false}
    summary: SPIA's overlap and accumulated perturbation, on graphs made by `makeSPIAdata`.
    citation: Tarca et al. 2009
    doi: 10.1093/bioinformatics/btn577
    departures: *omits
    agreement: >-
      Run in a stand-in image. With SPIA 2.46.0, p-values agree with those of a direct call on KEGG's
      own files within Monte Carlo error.

  rontotools@r:
    <<: *topology
    image: rontotools
    adapter: containers/bioconductor/adapters/rontotools.R
    needs: [de, genes, sets, topology, seeds]
    settings: {permutations: 2000, omit_no_overlap: false}
    summary: ROntoTools' `pe`, overlap and total perturbation, on graphs read by KEGGgraph.
    citation: Voichita et al. 2012
    departures: *omits
    agreement: >-
      Run in a stand-in image. With ROntoTools 2.34.0, total perturbations equal those of a direct
      call to 1e-6, and p-values agree within Monte Carlo error. This version floors p-values
      at 1e-24 before combining them, and `rontotools` at 1e-6, as version 2.26 did.

  pathnet@r:
    <<: *topology
    image: pathnet
    adapter: containers/bioconductor/adapters/pathnet.R
    needs: [genes, sets, topology, seeds]
    summary: PathNet's overlap test on genes' own evidence combined with their neighbours'.
    citation: Dutta et al. 2012
    departures: >-
      The package reads no KGML. The adapter pools all pathways' edges, with binding in both
      directions. A case takes minutes on KEGG, however few the permutations.
    agreement: >-
      Run in a stand-in image. With PathNet 1.34.0, the counts of significant genes agree with those
      of a direct call within Monte Carlo error.

  # Without an image: name one that has the package, or use the local launcher.

  cepa-ora@r:
    <<: *cepa
    adapter: containers/cran/adapters/cepa-ora.R
    supply: R with the package CePa
    needs: [de, sets, topology, seeds]
    summary: CePa's sum of the centralities of listed genes.
    citation: Gu et al. 2012
    doi: 10.1186/1752-0509-6-56
    departures: >-
      Each gene is a node. The p-value is the uncorrected minimum over six centralities, as in
      Nguyen 2019 and Buzzao 2024. An empty list gives p = 1.
    agreement: &cepa-agreement >-
      Run in a stand-in image. With CePa 0.8.0, scores equal those of a direct call to
      1e-6, and p-values agree within Monte Carlo error.

  cepa-gsa@r:
    <<: *cepa
    adapter: containers/cran/adapters/cepa-gsa.R
    supply: R with the package CePa
    hypothesis: self-contained
    needs: [expression, design, sets, topology, seeds]
    summary: CePa's mean absolute t, weighted by centrality, against sample permutations.
    citation: Gu and Wang 2013
    doi: 10.1093/bioinformatics/btt008
    departures: >-
      Each gene is a node. The p-value is the uncorrected minimum over six centralities, as in
      Nguyen 2019 and Buzzao 2024. Paired designs are declined.
    agreement: *cepa-agreement

  neat@r:
    <<: *network
    adapter: containers/cran/adapters/neat.R
    supply: R with the package neat
    needs: [de, sets, network]
    summary: NEAT's two-sided hypergeometric test of the links between list and set.
    citation: Signorelli et al. 2016
    doi: 10.1186/s12859-016-1203-6
    departures: A list with no gene in the network gives p = 1.
    agreement: >-
      Run in a stand-in image. With neat 1.2.3, p-values equal those of a direct call to
      1e-6, down to the package's own precision of 1e-15.

  anubix@r:
    <<: *network
    adapter: containers/cran/adapters/anubix.R
    supply: R with the package ANUBIX
    needs: [de, sets, network]
    settings: {permutations: 2000}
    summary: ANUBIX's beta-binomial fit to the links of degree-matched random lists.
    citation: Castresana-Aguirre and Sonnhammer 2020
    doi: 10.1038/s41598-020-70239-z
    departures: >-
      A list with fewer than two genes in the network gives p = 1. The package works in R processes
      of its own, whose CPU time is not counted.
    agreement: >-
      Run in a stand-in image. With ANUBIX 2.0.0, p-values agree with those of a direct
      call within Monte Carlo error.

  hotelling@r:
    <<: *multivariate
    adapter: containers/cran/adapters/hotelling.R
    supply: R with the package Hotelling
    needs: [expression, design, sets]
    settings: {shrinkage: false}
    summary: Hotelling's two-sample T², from the package of that name.
    citation: Hotelling 1931
    doi: 10.1214/aoms/1177732979
    departures: Sets with more genes than samples minus two are untested. Pairs are declined.
    agreement: >-
      Run in a stand-in image. With Hotelling 1.0-8, statistics and p-values equal those
      of a direct call to 1e-6, with and without shrinkage.

  binox@upstream:
    command: [sh, "{adapter}"]
    adapter: containers/binox/adapters/upstream.sh
    supply: the authors' program BinoX on PATH, and awk
    keeps: true
    family: network
    hypothesis: competitive
    needs: [de, sets, network]
    settings: {randomisations: 2000, rewiring_seed: 12345}
    summary: The authors' BinoX, with links tested against its own randomised networks.
    citation: Ogris et al. 2017
    doi: 10.1093/nar/gkw849
    departures: >-
      A depleted set, or one without a p-value, gets p = 1. The randomised network is kept in the
      cache; making it can take hours, so raise --timeout. Its CPU time is not measured.
    agreement: >-
      Never run with BinoX itself, only with a stand-in script. The program could not be obtained,
      so the adapter follows the command line and the columns that two of its callers use.

  binox@cpp:
    image: binox
    command: [binox]
    family: network
    hypothesis: competitive
    needs: [de, sets, network]
    settings: {randomisations: 100, rewiring_seed: 12345, flip_depleted: false}
    summary: This project's BinoX in C++, with links tested against rewired networks.
    citation: Ogris et al. 2017
    doi: 10.1093/nar/gkw849
    reconstruction: true
    departures: >-
      Built from the published description, like `binox`, and not the authors' program. It rewires
      the network afresh for every batch, outside the time of any case.
    agreement: >-
      Run in its image. It makes the same random networks as `binox`, and p-values agree to 1e-9.
      Not compared with the original.
