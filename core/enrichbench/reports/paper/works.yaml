# Only what a package's own citation, a publisher's page or a published reference list confirms,
# and the journal that a DOI itself names.
# A method's citation finds its entry by DOI, or by its exact words if it has no DOI.
by_doi:
  10.1101/060012: {title: Fast gene set enrichment analysis, journal: bioRxiv}
  10.1186/1471-2105-13-136: {title: Down-weighting overlapping genes improves gene set analysis, journal: BMC Bioinformatics}
  10.1093/bioinformatics/btn577: {title: A novel signaling pathway impact analysis, journal: Bioinformatics, volume: 25, number: 1, pages: 75--82}
  10.1093/bioinformatics/btg382: {title: "A global test for groups of genes: testing association with a clinical outcome", journal: Bioinformatics}
  10.1093/bioinformatics/btl599: {title: Extensions to gene set enrichment, journal: Bioinformatics}
  10.1186/s12859-017-1482-6: {title: "GSAR: Bioconductor package for gene set analysis in R", journal: BMC Bioinformatics, volume: 18, pages: 61}
  10.1093/bioinformatics/bti260: {title: "Significance analysis of functional categories in gene expression studies: a structured permutation approach", journal: Bioinformatics, volume: 21, number: 9, pages: 1943--1949}
  10.1093/bioinformatics/btu684: {title: "DOSE: an R/Bioconductor package for Disease Ontology Semantic and Enrichment analysis", journal: Bioinformatics}
  10.1186/1752-0509-6-56: {title: "Centrality-based pathway enrichment: a systematic approach for finding significant pathways dominated by key genes", journal: BMC Syst Biol, volume: 6, pages: 56}
  10.1186/s12859-016-1203-6: {title: "NEAT: an efficient network enrichment analysis test", journal: BMC Bioinformatics}
  10.1038/s41598-020-70239-z: {title: Pathway-specific model estimation for improved pathway annotation by network crosstalk, journal: Scientific Reports}
  10.1214/aoms/1177732979: {title: "The generalization of Student's ratio", journal: The Annals of Mathematical Statistics}
  10.1093/nar/gks461: {title: "Camera: a competitive gene set test accounting for inter-gene correlation", journal: Nucleic Acids Research, volume: 40, number: 17, pages: e133}
  10.1093/bioinformatics/btq401: {title: "ROAST: rotation gene set tests for complex microarray experiments", journal: Bioinformatics}
  10.1186/1471-2105-14-7: {author: "Hänzelmann, S. and Castelo, R. and Guinney, J.", title: "GSVA: gene set variation analysis for microarray and RNA-Seq data", journal: BMC Bioinformatics, volume: 14, pages: 7}
  10.1371/journal.pcbi.1000217: {author: "Lee, E. and Chuang, H.-Y. and Kim, J.-W. and Ideker, T. and Lee, D.", title: Inferring pathway activity toward precise disease classification, journal: PLoS Computational Biology, volume: 4, number: 11, pages: e1000217}
  10.1186/1471-2105-6-225: {author: "Tomfohr, J. and Lu, J. and Kepler, T. B.", title: Pathway level analysis of gene expression using singular value decomposition, journal: BMC Bioinformatics, volume: 6, pages: 225}
  10.1038/nature08460: {author: "Barbie, D. A. and Tamayo, P. and Boehm, J. S. and others", title: Systematic RNA interference reveals that oncogenic KRAS-driven cancers require TBK1, journal: Nature, volume: 462, pages: 108--112}
  10.1186/gb-2010-11-2-r14: {author: "Young, M. D. and Wakefield, M. J. and Smyth, G. K. and Oshlack, A.", title: "Gene ontology analysis for RNA-seq: accounting for selection bias", journal: Genome Biology, volume: 11, number: 2, pages: R14}
  10.1093/bioadv/vbac016: {author: "Badia-i-Mompel, P. and others", year: 2022, title: "decoupleR: ensemble of computational methods to infer biological activities from omics data", journal: Bioinformatics Advances, volume: 2, number: 1, pages: vbac016}
  10.1214/07-AOAS101: {title: On testing the significance of sets of genes, journal: The Annals of Applied Statistics}
  10.1093/nar/gkz401: {title: "WebGestalt 2019: gene set analysis toolkit with revamped UIs and APIs", journal: Nucleic Acids Research}
  10.1186/gb-2003-4-10-r70: {title: Identifying biological themes within lists of genes with EASE, journal: Genome Biology}
  10.1073/pnas.0506580102: {title: "Gene set enrichment analysis: A knowledge-based approach for interpreting genome-wide expression profiles", journal: Proceedings of the National Academy of Sciences}
  10.1186/1471-2105-8-242: {title: Improving gene set analysis of microarray data by SAM-GS, journal: BMC Bioinformatics}
  10.1093/nar/gkw849: {title: "A novel method for crosstalk analysis of biological networks: improving accuracy of pathway annotation", journal: Nucleic Acids Research}
  10.3390/genes8100246: {title: Pathway Enrichment Analysis with Networks, journal: Genes}
  10.1186/s12859-018-2411-z: {title: Probabilistic prioritization of candidate pathway association with pathway score, journal: BMC Bioinformatics}
  10.1093/bioinformatics/btz447: {title: "Gene set enrichment for reproducible science: comparison of CERNO and eight other algorithms", journal: Bioinformatics, volume: 35, number: 24, pages: 5146--5154}
  10.1038/ng.3593: {title: Functional characterization of somatic mutations in cancer using network-based inference of protein activity, journal: Nature Genetics, volume: 48, number: 8, pages: 838--847}
  10.1038/s42003-024-06454-5: {title: "GOAT: efficient and robust identification of gene set enrichment", journal: Communications Biology, volume: 7, pages: 744}
  10.1093/nar/gkt660: {title: "Quantitative set analysis for gene expression: a method to quantify gene set differential expression including gene-gene correlations", journal: Nucleic Acids Research, volume: 41, number: 18, pages: e170}
by_citation:
  Liberzon et al. 2015: {author: "Liberzon, A. and Birger, C. and Thorvaldsdóttir, H. and Ghandi, M. and Mesirov, J. P. and Tamayo, P.", title: The Molecular Signatures Database Hallmark gene set collection, journal: Cell Systems, volume: 1, number: 6, pages: 417--425, doi: 10.1016/j.cels.2015.12.004}
  Ashburner et al. 2000: {author: "Ashburner, M. and Ball, C. and Blake, J. and others", title: "Gene Ontology: tool for the unification of biology", journal: Nature Genetics, volume: 25, number: 1, pages: 25--29, doi: 10.1038/75556}
  Kanehisa and Goto 2000: {author: "Kanehisa, M. and Goto, S.", title: "KEGG: Kyoto Encyclopedia of Genes and Genomes", journal: Nucleic Acids Research, volume: 28, number: 1, pages: 27--30, doi: 10.1093/nar/28.1.27}
  Milacic et al. 2024: {author: "Milacic, M. and Beavers, D. and Conley, P. and others", title: The Reactome Pathway Knowledgebase 2024, journal: Nucleic Acids Research, volume: 52, number: D1, pages: D672--D678, doi: 10.1093/nar/gkad1025}
  Agrawal et al. 2024: {author: "Agrawal, A. and Balcı, H. and Hanspers, K. and others", title: "WikiPathways 2024: next generation pathway database", journal: Nucleic Acids Research, volume: 52, number: D1, pages: D679--D689, doi: 10.1093/nar/gkad960}
  Benjamini and Hochberg 1995: {title: "Controlling the false discovery rate: a practical and powerful approach to multiple testing", journal: Journal of the Royal Statistical Society Series B, volume: 57, number: 1, pages: 289--300, doi: 10.1111/j.2517-6161.1995.tb02031.x}
  Law et al. 2014: {author: "Law, C. W. and Chen, Y. and Shi, W. and Smyth, G. K.", title: "voom: precision weights unlock linear model analysis tools for RNA-seq read counts", journal: Genome Biology, volume: 15, number: 2, pages: R29, doi: 10.1186/gb-2014-15-2-r29}
  Robinson and Oshlack 2010: {title: A scaling normalization method for differential expression analysis of RNA-seq data, journal: Genome Biology, volume: 11, number: 3, pages: R25, doi: 10.1186/gb-2010-11-3-r25}
  Smyth 2004: {title: Linear models and empirical Bayes methods for assessing differential expression in microarray experiments, journal: Statistical Applications in Genetics and Molecular Biology, volume: 3, pages: Article 3, doi: 10.2202/1544-6115.1027}
  Wu and Smyth 2012: {title: "Camera: a competitive gene set test accounting for inter-gene correlation", journal: Nucleic Acids Research, volume: 40, number: 17, pages: e133, doi: 10.1093/nar/gks461}
  Fisher 1922: {title: "On the interpretation of chi-square from contingency tables, and the calculation of P", journal: Journal of the Royal Statistical Society, volume: 85, number: 1, pages: 87--94, doi: 10.2307/2340521}
  Falcon and Gentleman 2007: {title: Using GOstats to test gene lists for GO term association, journal: Bioinformatics, volume: 23, number: 2, pages: 257--258}
  Schäfer and Strimmer 2005: {title: A shrinkage approach to large-scale covariance matrix estimation and implications for functional genomics, journal: Statistical Applications in Genetics and Molecular Biology, volume: 4, pages: 32}
  Baringhaus and Franz 2004: {title: On a new multivariate two-sample test, journal: Journal of Multivariate Analysis, volume: 88, number: 1, pages: 190--206}
  Voichita et al. 2012: {title: Incorporating gene significance in the impact analysis of signaling pathways, howpublished: "ICMLA 1:126-131"}
  Dutta et al. 2012: {title: "PathNet: A tool for pathway analysis using topological information", journal: Source Code for Biology and Medicine, volume: 7, number: 1, pages: 10}
  Székely and Rizzo 2004: {title: Testing for Equal Distributions in High Dimension, journal: InterStat}
  Nguyen et al. 2019: {title: "Identifying significantly impacted pathways: a comprehensive review and assessment", journal: Genome Biology, volume: 20, number: 1, pages: 203, doi: 10.1186/s13059-019-1790-4}
  Buzzao et al. 2024: {title: Benchmarking enrichment analysis methods with the disease pathway network}
  Ho et al. 2021: {title: The misuse of distributional assumptions in functional class scoring gene-set and pathway analysis}
# The works that the paragraph of an analysis may cite for its own steps and its gene sets.
of_steps: [Robinson and Oshlack 2010, Smyth 2004, Law et al. 2014, Benjamini and Hochberg 1995, Liberzon et al. 2015, Ashburner et al. 2000, Kanehisa and Goto 2000, Milacic et al. 2024, Agrawal et al. 2024]
# The studies that each command's design follows.
commands:
  run: [Nguyen et al. 2019, Buzzao et al. 2024]
  evaluate: [Nguyen et al. 2019, Buzzao et al. 2024]
  relate: [Buzzao et al. 2024]
  simulate: [Ho et al. 2021]
  normality: [Ho et al. 2021]
# The data of the built-in suites, as in NOTICE.
suites:
  starter:
    lenburg2003: {author: "Lenburg, M. E. and Liou, L. S. and Gerry, N. P. and Frampton, G. M. and Cohen, H. T. and Christman, M. F.", year: 2003, title: "Normal and Renal Cell Carcinoma Kidney Tissue, Human", howpublished: GEO series GSE781}
    dyrskjot2004: {author: Dyrskjot and others, year: 2004, journal: Cancer Research, volume: 64, pages: 4040--4048}
    colaprico2016: {author: Colaprico and others, year: 2016, journal: Nucleic Acids Research, volume: 44, pages: e71, note: "TCGAbiolinks, with breast cancer data of The Cancer Genome Atlas"}
    huang2011: {author: Huang and others, year: 2011, howpublished: GEO series GSE30550}
    gse28623: {author: Maertzdorf and others, year: 2011, howpublished: GEO series GSE28623}
    gse52778: {author: Himes and others, year: 2014, howpublished: GEO series GSE52778}
    li2008: {author: Li and others, year: 2008, howpublished: "Example data of the R package goseq"}
    panc1: {key: decoupleR, howpublished: "Example data of the R package decoupleR"}
    degreport: {key: DEGreport, howpublished: "Example data of the R package DEGreport"}
    martens: {author: Martens and others, title: "WikiPathways: connecting communities", journal: Nucleic Acids Research, doi: 10.1093/nar/gkaa1024}
    szklarczyk2021: {author: Szklarczyk and others, year: 2021, journal: Nucleic Acids Research, volume: 49, pages: D605--12, note: STRING}
