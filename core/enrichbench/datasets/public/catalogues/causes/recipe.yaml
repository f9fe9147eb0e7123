# Experiments whose cause is known. `sign` is 1 if the cause is switched on in the cases.
# The targets are model-labelled. A dataset with an empty target serves the nulls only.
keys:
  replicates: 6
  note: The targets of causes are model-labelled. A cause moves other sets too, so a set that is not the target
    is not thereby false.
sets:
  hallmark: {bundled: hallmark.gmt.gz}
  reactome: {bundled: reactome.gmt.gz}
  wikipathways: {bundled: wikipathways.gmt.gz}
  progeny: {bundled: progeny.tsv.gz}
  celltypes: {bundled: celltypes.gmt.gz}
networks:
  string: {bundled: string.tsv.gz}
targets:
  virus: {hallmark: HALLMARK_INTERFERON_ALPHA_RESPONSE, reactome: R-HSA-909733, wikipathways: WP585, progeny: JAK-STAT}
  interferon gamma: {hallmark: HALLMARK_INTERFERON_GAMMA_RESPONSE, reactome: R-HSA-877300, wikipathways: WP619,
    progeny: JAK-STAT}
  IL-4/IL-13: {reactome: R-HSA-6785807, wikipathways: WP395}
  bacteria/LPS: {hallmark: HALLMARK_TNFA_SIGNALING_VIA_NFKB, reactome: R-HSA-168898, wikipathways: WP75, progeny: NFkB}
  T-cell activation: {hallmark: HALLMARK_IL2_STAT5_SIGNALING, reactome: R-HSA-202403, wikipathways: WP69}
  hypoxia: {hallmark: HALLMARK_HYPOXIA, reactome: R-HSA-1234174, wikipathways: WP3614, progeny: Hypoxia}
  estrogen: {hallmark: HALLMARK_ESTROGEN_RESPONSE_EARLY, reactome: R-HSA-9018519, wikipathways: WP712, progeny: Estrogen}
  androgen: {hallmark: HALLMARK_ANDROGEN_RESPONSE, wikipathways: WP138, progeny: Androgen}
  progestin: {hallmark: ''}
  glucocorticoid: {wikipathways: WP2880}
  TGF-beta: {hallmark: HALLMARK_TGF_BETA_SIGNALING, reactome: R-HSA-170834, wikipathways: WP366, progeny: TGFb}
  BMP: {reactome: R-HSA-201451}
  p53: {hallmark: HALLMARK_P53_PATHWAY, reactome: R-HSA-3700989, wikipathways: WP4963, progeny: p53}
  cell-cycle arrest: {hallmark: HALLMARK_E2F_TARGETS, reactome: R-HSA-69306, wikipathways: WP466}
  FOXA2: {hallmark: ''}
  sex: {hallmark: ''}
  B cell: {celltypes: HAY_BONE_MARROW_FOLLICULAR_B_CELL}
  T cell: {celltypes: HAY_BONE_MARROW_NAIVE_T_CELL}
  NK cell: {celltypes: HAY_BONE_MARROW_NK_CELLS}
  monocyte: {celltypes: HAY_BONE_MARROW_MONOCYTE}
  neutrophil: {celltypes: HAY_BONE_MARROW_NEUTROPHIL}
  dendritic cell: {celltypes: HAY_BONE_MARROW_DENDRITIC_CELL}
maps:
  hgu95av2: {source: humanid, file: hgu95av2_id.rda, node: hgu95av2_id, columns: [probe_id, gene_id]}
  transcripts: {source: ensembl89, columns: [transcript_id, gene_id]}
matrices:
  Oldham: {source: Oldham, node: lf_hyp_bay_rnaseq/assays/data/listData/counts, scale: counts}
  StemOxygen: {source: StemOxygen, node: assayData/exprs, rows: featureData/data/GeneName, ids: [human symbol]}
  GSE40289: {source: GSE40289, node: assayData/exprs, rows: featureData/data/entrez, ids: [mouse entrez], scale: linear}
  Andrysik2017_HCT116: {source: Andrysik2017, file: data/Andrysik2017_counts.tsv, ids: [human symbol], scale: counts}
  Andrysik2017_MCF7: {source: Andrysik2017, file: homework/featureCounts/MCF7_counts.tsv, ids: [human symbol], scale: counts}
  NCI60: {source: NCI60, node: p53DataSet, ids: [human symbol]}
  E-MTAB-3101: {source: E-MTAB-3101, ids: [human ensembl], scale: counts}
  Foroutan2017: {source: Foroutan2017, node: tgfb_expr_20}
  GSE13604: {source: GSE13604, node: bmp6}
  GSE89888: {source: GSE89888, node: T47D/assays/data/listData/counts, ids: [human ensembl], scale: counts}
  Scholtens: {source: Scholtens, ids: [hgu95av2]}
  Parathyroid: {source: Parathyroid, node: ParathyroidTumors/Expression, ids: [human ensembl], scale: counts}
  GSE80098: {source: GSE80098, node: logCPM_example}
  Li2008: {source: Li2008, member: goseq/extdata/Li_sum.txt, ids: [human ensembl], scale: counts}
  airway: {source: airway, ids: [human ensembl], scale: counts}
  MouseMacrophage: {source: MouseMacrophage, node: '', ids: [mouse ensembl], scale: counts}
  Alasoo2018: {source: Alasoo2018, ids: [transcripts, human ensembl], column: NumReads, scale: counts}
  GSE30550: {source: GSE30550, member: qusage/data/fluExample.RData, node: eset.full, ids: [human symbol]}
  GSE147507: {source: GSE147507, node: sarsCovMat, ids: [human symbol], scale: counts}
  GSE94116: {source: GSE94116, ids: [human ensembl], scale: counts}
  HumanLPS: {source: HumanLPS, node: hl, ids: [human symbol]}
  MouseLPS: {source: MouseLPS, node: ml, ids: [mouse symbol]}
  GSE197067: {source: GSE197067, node: Count.Matrix, ids: [human symbol], scale: counts}
  GSE63577: {source: GSE63577, node: counts_example, ids: [human symbol], scale: unlogged}
  PANC1: {source: PANC1, member: decoupleR/extdata/bk_data.rds, node: counts, rows: gene, ids: [human symbol]}
  Pickrell: {source: Pickrell, node: pickrell.eset/assayData/exprs, ids: [human ensembl], scale: counts}
  Montgomery: {source: Montgomery, node: montgomery.eset/assayData/exprs, ids: [human ensembl], scale: counts}
  Cheung: {source: Cheung, node: cheung.eset/assayData/exprs, ids: [human ensembl], scale: counts}
  HumanGender: {source: HumanGender, member: DEGreport/data/humanGender.rda, node: humanGender/assays/data/listData/0,
    ids: [human ensembl], scale: counts}
  ALL: {source: ALL, member: ALL/data/ALL.rda, node: ALL/assayData/exprs, ids: [hgu95av2]}
  SortedBlood: {source: SortedBlood, node: counts_SE/assays/data/listData/count, ids: [human symbol], scale: counts}
sources:
  Oldham:
    credit: lung fibroblasts, Oldham laboratory; the copy of W. Oldham
    terms: MIT
    address: https://raw.githubusercontent.com/oldhamlab/rnaseq.lf.hypoxia.molidustat/1b6563bac8ba50019e90f7e6c6ed7d2f49a90ea5/data
    files:
      lf_hyp_bay_rnaseq.rda: 4088ad11271e5a6def001018b8911fec8e0d7868462a1f390b86f9a146e4901f
  StemOxygen:
    credit: stem cells, DataCamp limma course (the source gives no accession); the copy of J. Blischak
    terms: CC BY 4.0
    address: https://raw.githubusercontent.com/jdblischak/dc-bioc-limma/2148057ac7fe0f38a186969f2de3f0d4fc847350/data
    files:
      stem-eset.rds: 577c2d75c68371f913c65fd9a620129dd4500f10144c135a26f799f0c0c4edec
  GSE40289:
    credit: GSE40289; the copy of J. Blischak
    terms: CC BY 4.0
    address: https://raw.githubusercontent.com/jdblischak/dc-bioc-limma/2148057ac7fe0f38a186969f2de3f0d4fc847350/data
    files:
      dox.rds: 19ca19e9c5ebea3c319448a2907c834ea6029e8194fee1cc70d78d835e69d88a
  Andrysik2017:
    credit: SRR4098430-SRR4098437, Andrysik 2017; the copy of Dowell laboratory (workshop)
    terms: GPL-3
    address: https://raw.githubusercontent.com/Dowell-Lab/srworkshop/b94626f54bb957638dcf71a325e11da2ea21841c/projectB/day07
    files:
      data/Andrysik2017_counts.tsv: b3383cbbd4e63381c76ecdcb6493c9cbaca746caf2b8dc72a3f03e1ce967898b
      homework/featureCounts/MCF7_counts.tsv: a6064e3a4cfadb08d910cb7d50e273b789682c35fc1b8614a74874409832a40b
  NCI60:
    credit: NCI-60 lines, Subramanian 2005; the copy of Y. Rahmatallah (GSAR)
    terms: GPL-2+
    address: https://raw.githubusercontent.com/bioc/GSAR/04f12467d81c40b9577fd6e650d0defc600f3a49/data
    files:
      p53DataSet.rda: dfb5003fec576aba30a284f60bd5fae3b53137c032f35dfbac1a5a280b672f69
  E-MTAB-3101:
    credit: E-MTAB-3101, Mellone 2016; the copy of Sheffield Bioinformatics Core
    terms: CC0
    address: https://raw.githubusercontent.com/sheffield-bioinformatics-core/rnaseq-r-online/33e15f86736d2ebc7702ffb8e3a2ad5bc5fb0b08/raw_counts
    files:
      raw_counts_matrix.tsv: 17f20319549bbe9b165bb0860f261aa5f2e70f2a16a9edcaf82abbdd75ac33a4
  Foroutan2017:
    credit: four studies of Foroutan 2017; the copy of Davis laboratory (singscore)
    terms: GPL-3
    address: https://raw.githubusercontent.com/DavisLaboratory/singscore/e109395876bb680e2dc2b8761ddea09c7e3ee514/data
    files:
      tgfb_expr_20.rda: 050e23f4eb44fdc7c547f3367f51719de994f63e67d02cb17f9446116366374d
  GSE13604:
    credit: GSE13604; the copy of W. Luo (gageData)
    terms: GPL-2+
    address: https://raw.githubusercontent.com/bioc/gageData/ebfd714c7da7ab878fef182504c75cb3270bd3ef/data
    files:
      bmp6.rda: cff8b023db225749d178fc05e13b4584024b1f5b9c232cda629e8801df8272c5
  GSE89888:
    credit: GSE89888; the copy of F. Ziebell (RNAseqQC)
    terms: Apache-2.0
    address: https://raw.githubusercontent.com/cran/RNAseqQC/cab26ea613d7237e893280f4a288c75312fc885a/data
    files:
      T47D.rda: e1ed59c79724f0cb10313715997fcdc47e35271f9c20cc525e996ef66d09d817
  Scholtens:
    credit: Bioconductor estrogen package, MCF7; the copy of Xia laboratory (ExpressAnalystR)
    terms: GPL-2+
    address: https://raw.githubusercontent.com/xia-lab/ExpressAnalystR/4404943a4df2654ccf9bf505e4e62cbb16d9a492/data
    files:
      estrogen.txt: d1675d78e5c5ba735c4e04d0bdc066fc0417899822abbcc6dedcaeff2c421e8e
  Parathyroid:
    credit: SRR479052-SRR479078, Haglund 2012; the copy of M. Thodberg (ABCdata)
    terms: GPL-3
    address: https://raw.githubusercontent.com/MalteThodberg/ABCdata/5210b3b0517fdd6eaa942dd70a8aebe093635a3c/data
    files:
      ParathyroidTumors.rda: 65507a820e5a8dc6c8760a388cc9c1810249192c7fbdcb8f75cd8fefee767fab
  GSE80098:
    credit: GSE80098; the copy of W. Liu (sSNAPPY)
    terms: GPL-3
    address: https://raw.githubusercontent.com/bioc/sSNAPPY/8ca48a7beaf454a5635949b9111d6e4b2dcff7c5/data
    files:
      logCPM_example.rda: f86caf22f26ef0c922fda744c7f131b2f851a999e34f04ab946216af58efa75b
  Li2008:
    credit: LNCaP, Li 2008; the copy of M. Young (goseq)
    terms: LGPL-2+
    address: https://snapshot.debian.org/file
    files:
      # r-bioc-goseq_1.50.0-1_all.deb, by its SHA-1
      89d75c8af73bcad6227173ef87259d833fa7a501: c5dd01aadd517226249eee8e8dc69fe5a3ab6aa4a8b8f99e74baab606995a053
  airway:
    credit: SRR1039508-SRR1039521, Himes 2014; the copy of Health Data Science Sandbox
    terms: CC BY-SA 4.0
    address: https://raw.githubusercontent.com/hds-sandbox/bulk_RNAseq_course/738f3f087de8e396017dd8f5d6662a54d64c3df2/Data/exercise_data
    files:
      airway_cts.tsv: 09c2910e48a603ea8b52cb19a90f32846886cd331369971197b03653b7402946
  MouseMacrophage:
    credit: SRX1958785-SRX1958805; the copy of Lu laboratory (NetActAnalysis)
    terms: MIT
    address: https://raw.githubusercontent.com/lusystemsbio/NetActAnalysis/9f3f7e45a41d7865528f7f3b0e688b629d770ec0/network-modeling/macrophage
    files:
      counts.rds: bb3ef1b387ad497537b12e650f8f39e1750a2f33b298b72e5c2d5a2e460c18f9
  Alasoo2018:
    credit: PRJEB18997, Alasoo 2018; the copy of M. Love (macrophage)
    terms: GPL-2+
    address: https://raw.githubusercontent.com/mikelove/macrophage/2ba1fcdabf3d3357a3db78ae783b0081683e0c22/inst/extdata/quants
    files:
      SAMEA103885102/quant.sf.gz: 7784ebbbcebad89e8317b5a1c822cb3f4c16e74f046112dc5ad85aadf8aa0271
      SAMEA103885347/quant.sf.gz: 7332554028afc7ca71e30b9ace7c45b1b346f64080cbcdcc367ca4c5ff90f650
      SAMEA103885043/quant.sf.gz: 87a135f5d25ad715ca27b10b9f0055d584030c70954554f47e4ffd8cf63f6085
      SAMEA103885392/quant.sf.gz: 3d2ce1bbac04bcfc325389bdd476d80ff2539fdc30bd222fac3a0f058f0c6094
      SAMEA103885182/quant.sf.gz: a6afffcfb3638140378f2fe07cc73293773674e23dd05d29a0e1f1d74a18c543
      SAMEA103885136/quant.sf.gz: 09f36b6bf6970aaefbaa2bb3d5d86639338d5940619d1a8a2a02e9a02df6cff3
      SAMEA103885413/quant.sf.gz: 65bd34423cd189fa009cf1dbe5f0d60ac12f12db250c0a4578f4051e8a593543
      SAMEA103884967/quant.sf.gz: e7d76deaaa86866d843426c4db0ea38f72c2dbefa64aa67afcb47ba3f374b6f1
      SAMEA103885368/quant.sf.gz: 944ba50fb75636f7dbac27195c804786917c2aba9cbcbe3f97f9dc18bdcc74dd
      SAMEA103885218/quant.sf.gz: f0f40183905a774dc78a4f30937013b0fa743c12273642b3bd79d8bcc0182b0a
      SAMEA103885319/quant.sf.gz: 63e5459add274229f2b826ca916cad9dcdca70c39f88f5b13da635d327531192
      SAMEA103885004/quant.sf.gz: 4316a934aa61b449b1cc5ea244110093e2a81464cef83483aa96031b378994c5
      SAMEA103885284/quant.sf.gz: 4947edf2fa596508f7fc199e3aaaebd210d2134cfa797f2be00880b1d3fb66a0
      SAMEA103885059/quant.sf.gz: a9290ce1144da87914b2b35cbd2c949f7527dd76501704977b49b1bfa46edb76
      SAMEA103884898/quant.sf.gz: fd892aad3689333388c43043025533d5f028423c2bab12b1514f3819e88ed9c3
      SAMEA103885157/quant.sf.gz: 556d3f256e010d094dd10b981e16fa1721394b0bafb4af2ef464ac24155d3713
      SAMEA103885111/quant.sf.gz: f56f5cfaf58c82b8a9f25a96c7497f4c6acd601f51ade1538b07687898d62dee
      SAMEA103884919/quant.sf.gz: dc9790ccfd1adaf9457bfc17b92b4ee240d93097b97d44f4ad09c79c762adda8
      SAMEA103885276/quant.sf.gz: 6c58e7d527e2f21336329e8a912beb13163076b8394350e2f5bbd808e2ed81a9
      SAMEA103885021/quant.sf.gz: ae034852b60a39cd3bd2d4f19975b94b30d7de284acc28458f80e3e5979f297b
      SAMEA103885262/quant.sf.gz: 28b7fe200840d3b547042bfe59f63aaf0ae8cb3fb043a3cc09d6aa921c79fc4f
      SAMEA103885228/quant.sf.gz: 8676e2fb866141cb5733dab4d1e1e26a8c8d51dee0fc462d22338fafee245a96
      SAMEA103885308/quant.sf.gz: a0cb62b8e1976e07dbc02e6de0a49752f311a87490951a3083e743dbd1b79afa
      SAMEA103884949/quant.sf.gz: e9d24524ac2ac4ae18eec25fc5eeb2bb54bed22b02a517032e2668b715e61551
  GSE30550:
    credit: GSE30550, Huang 2011; the copy of C. Bolen (qusage)
    terms: GPL-2+
    address: https://snapshot.debian.org/file
    files:
      # r-bioc-qusage_2.32.0-1_all.deb, by its SHA-1
      0e80f7ca211de462a48b2e9cfe6250232aad7523: 80d3cedb21ff4a954e585db2e82ee394c5ef0254c93b95fa8a260f1eb7284c8b
  GSE147507:
    credit: GSE147507; the copy of M. Garrido (biokit)
    terms: GPL-3
    address: https://raw.githubusercontent.com/martingarridorc/biokit/b68a233f6760d0ccb80204424000e78b43b9579f/data
    files:
      sarsCovData.rda: c05d12b245216d87ac18cdf7e0648d14c36051e8fb2237f0530823779f4d023b
  GSE94116:
    credit: GSE94116, Blischak 2017; the copy of J. Blischak
    terms: CC BY 4.0
    address: https://raw.githubusercontent.com/jdblischak/tb-suscept/725a23f2f12337af5ec7a5a4fec9678a5151f7f7/data
    files:
      counts.txt: 4983542f38613e70677e4be6db188bf3dbed7a266682465b2859f6f089092c59
  HumanLPS:
    credit: GSM73423-GSM73506; the copy of CAMO authors
    terms: GPL-3
    address: https://raw.githubusercontent.com/CAMO-R/Rpackage/05eccd5a1caf08ca580fdaabe7a897c2e04c9ba4/data
    files:
      hl.rda: b6278e6691268436c18aeda4ed5b54db72b349c65e5619c4c7222c574fb3f4fb
  MouseLPS:
    credit: GSM1099745-GSM1099756; the copy of CAMO authors
    terms: GPL-3
    address: https://raw.githubusercontent.com/CAMO-R/Rpackage/05eccd5a1caf08ca580fdaabe7a897c2e04c9ba4/data
    files:
      ml.rda: b9c93e7d39be62d72096619a640acc7abf12863095178f007e955a373103c09a
  GSE197067:
    credit: GSE197067, Rade 2023; the copy of Zha0rong (ICArus)
    terms: MIT
    address: https://raw.githubusercontent.com/Zha0rong/ICArus/aa1bb42463b8935a49969fa1a5ba89325cd1a73c/data
    files:
      Count.Matrix.rda: 9ab0799885a17a68ae5d4752f18fa2816f6e471090c8593414e6c86390414bf2
  GSE63577:
    credit: GSE63577, Marthandan 2016; the copy of Disease Transcriptomics laboratory (markeR)
    terms: MIT
    address: https://raw.githubusercontent.com/DiseaseTranscriptomicsLab/markeR/2b85fdd0ddbd2eb43170c3db74ec0553b4dcbd8d/data
    files:
      counts_example.rda: 1309ba3027583cd075a17f15b63ff8db360bae3044141675ffa3f648bc0946c7
  PANC1:
    credit: PANC-1, decoupleR's bulk example; the copy of Saez laboratory (decoupleR)
    terms: GPL-3
    address: https://snapshot.debian.org/file
    files:
      # r-bioc-decoupler_2.4.0+dfsg-1_all.deb, by its SHA-1
      6dfcfbe4bd22e3ae5cebf0d6b54956c465fb130e: d1e196deae02474f1db371cf0dcdb9efd6d835a0bc4e0eb513f51c12703c6d73
  Pickrell:
    credit: Pickrell 2010, ReCount; the copy of J. R. Gonzalez (tweeDEseqCountData)
    terms: MIT
    address: https://raw.githubusercontent.com/bioc/tweeDEseqCountData/25ac306fbf1a9073ef84aa66dcf3f47e9315dfaf/data
    files:
      pickrell.rda: 4245c2b456dcb1b4e63240059e7bded1393dcec0f5452959f19dc511749bd613
  Montgomery:
    credit: Montgomery 2010, ReCount; the copy of J. R. Gonzalez (tweeDEseqCountData)
    terms: MIT
    address: https://raw.githubusercontent.com/bioc/tweeDEseqCountData/25ac306fbf1a9073ef84aa66dcf3f47e9315dfaf/data
    files:
      montgomery.rda: 4817c003fec8f3c7a9167e13a48362536c803c96bfc7c19e76230bba48f0c9c9
  Cheung:
    credit: Cheung 2010, ReCount; the copy of J. R. Gonzalez (tweeDEseqCountData)
    terms: MIT
    address: https://raw.githubusercontent.com/bioc/tweeDEseqCountData/25ac306fbf1a9073ef84aa66dcf3f47e9315dfaf/data
    files:
      cheung.rda: ec9fd7e40445bc1c310eca6697627f95a821b1edf13c033eaf4264d1874ab335
  HumanGender:
    credit: lymphoblastoid lines NA205xx and others, DEGreport's example; the copy of L. Pantano (DEGreport)
    terms: MIT
    address: https://snapshot.debian.org/file
    files:
      # r-bioc-degreport_1.34.0+dfsg-1_all.deb, by its SHA-1
      7c1d4aa248070f7a6af7c2f8c7f22ee203ef5f67: 9666f0d0d86be4f166432b96c3e8a933b4d8a0f3d8a4efd2076c6c3e6ffc4d1b
  ALL:
    credit: Chiaretti 2004; the copy of X. Li (ALL)
    terms: Artistic-2.0
    address: https://snapshot.debian.org/file
    files:
      # r-bioc-all_1.40.0-1_all.deb, by its SHA-1
      eec3406350f943e863939f47684e7b83b8e661f2: da7ef4515950ac70b40285eeaeb2aca2a85508c1c5333789c84a96cf3443911c
  SortedBlood:
    credit: SRR1740034 and following; the copy of S. Mangiola (tidybulk)
    terms: GPL-3
    address: https://raw.githubusercontent.com/stemangiola/tidybulk/7ce7f3c8689d7f6060961b3b6e6c3676e90a8dae/data
    files:
      counts_SE.rda: dffa54ede69336399aa11bb6653817973d86ae3e0aeb1b66f5421b86a7002ba6
  ensembl89:
    credit: Ensembl 89's genes of each transcript; the copy of K. Slowikowski
    terms: GPL-2+
    address: https://raw.githubusercontent.com/slowkow/fibrotime/351cea5ffd3fb561759e40f2d68769763c540277/analysis/data/ensembl89
    files:
      Homo_sapiens.GRCh38.89.gene_names.tsv.gz: 168d3c62685e1554ee82db2ed2e09f05fc6dc936fb41913eaf8511b0848fcbad
  humanid:
    credit: Bioconductor's probe annotations, in J. Zeng's humanid
    terms: MIT
    address: https://raw.githubusercontent.com/jmzeng1314/humanid/c1ab0347d89c3d156ce629a34be74eb4705e7059/data
    files:
      hgu95av2_id.rda: 00f1eed9fc856995f1e631a3b41c48be1c380b53802e66bb6a3652ca34ff29c4
