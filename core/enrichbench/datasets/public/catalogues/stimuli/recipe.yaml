# More experiments whose cause is known, from series that causes does not have. Mouse genes stand for
# their human orthologues. `sign` is 1 if the cause is switched on in the cases.
keys:
  replicates: 19
  note: >-
    The targets of stimuli are model-labelled. They were chosen before any result was seen, but a
    seventeenth experiment was dropped afterwards, because its columns proved to be mislabelled;
    other matrices of D2H2 may have such faults. Interferon gamma was always given with other
    cytokines or LPS. Samples of one donor are not paired, and GSE108413 has only 2 against 3.
    Hallmark has no close match for LXR, VEGF or serine starvation.
sets:
  hallmark: {bundled: hallmark.gmt.gz}
  reactome: {bundled: reactome.gmt.gz}
networks:
  string: {bundled: string.tsv.gz}
targets:
  interferon gamma: {hallmark: HALLMARK_INTERFERON_GAMMA_RESPONSE, reactome: R-HSA-877300}
  TGF-beta: {hallmark: HALLMARK_TGF_BETA_SIGNALING, reactome: R-HSA-170834}
  LIGHT: {hallmark: HALLMARK_TNFA_SIGNALING_VIA_NFKB, reactome: R-HSA-5668541}
  virus: {hallmark: HALLMARK_INTERFERON_ALPHA_RESPONSE, reactome: R-HSA-909733}
  insulin: {hallmark: HALLMARK_PI3K_AKT_MTOR_SIGNALING, reactome: R-HSA-74752}
  VEGF: {hallmark: HALLMARK_ANGIOGENESIS, reactome: R-HSA-194138}
  TRAIL: {hallmark: HALLMARK_APOPTOSIS, reactome: R-HSA-73887}
  amino-acid starvation: {hallmark: HALLMARK_UNFOLDED_PROTEIN_RESPONSE, reactome: R-HSA-9633012}
  mTOR: {hallmark: HALLMARK_MTORC1_SIGNALING, reactome: R-HSA-165159}
  LXR: {hallmark: HALLMARK_CHOLESTEROL_HOMEOSTASIS, reactome: R-HSA-9024446}
  PXR: {hallmark: HALLMARK_XENOBIOTIC_METABOLISM, reactome: R-HSA-211859}
  cold: {hallmark: HALLMARK_OXIDATIVE_PHOSPHORYLATION, reactome: R-HSA-1428517}
  ketogenic diet: {hallmark: HALLMARK_FATTY_ACID_METABOLISM, reactome: R-HSA-77289}
maps:
  NCBI mouse: {source: gene_info, columns: [Symbol, GeneID], where: {'#tax_id': ['10090']}}
matrices:
  GSE137136: {source: D2H2, file: '*/GSE137136_*', ids: [human symbol], scale: counts, least_total: 10}
  GSE108413: {source: D2H2, file: '*/GSE108413_*', ids: [human symbol], scale: counts, least_total: 10}
  GSE101722: {source: D2H2, file: '*/GSE101722_*', ids: [NCBI mouse, mouse entrez], scale: counts, least_total: 10}
  GSE124774: {source: D2H2, file: '*/GSE124774_*', ids: [NCBI mouse, mouse entrez], scale: counts, least_total: 10}
  GSE143482: {source: D2H2, file: '*/GSE143482_*', ids: [human symbol], scale: counts, least_total: 10}
  GSE148697: {source: D2H2, file: '*/GSE148697_*', ids: [human symbol], scale: counts, least_total: 10}
  GSE136134: {source: D2H2, file: '*/GSE136134_*', ids: [human symbol], scale: counts, least_total: 10}
  GSE146108: {source: D2H2, file: '*/GSE146108_*', ids: [human symbol], scale: linear, normalise: dataset}
  GSE138900: {source: D2H2, file: '*/GSE138900_*', ids: [human symbol], scale: linear, normalise: dataset}
  GSE161357: {source: D2H2, file: '*/GSE161357_*', ids: [human symbol], scale: counts, least_total: 10}
  GSE140230: {source: D2H2, file: '*/GSE140230_*', ids: [human symbol], scale: counts, least_total: 10}
  GSE110528: {source: D2H2, file: '*/GSE110528_*', ids: [NCBI mouse, mouse entrez], scale: counts, least_total: 10}
  GSE55746: {source: D2H2, file: '*/GSE55746_*', ids: [NCBI mouse, mouse entrez]}
  GSE13432: {source: D2H2, file: '*/GSE13432_*', ids: [NCBI mouse, mouse entrez]}
  GSE101657: {source: D2H2, file: '*/GSE101657_*', ids: [NCBI mouse, mouse entrez], scale: counts, least_total: 10}
sources:
  # Later commits of D2H2 no longer have the matrices.
  D2H2:
    credit: the depositors of each GEO series, in the Ma'ayan laboratory's D2H2
    terms: none stated at this commit; CC BY-NC-SA 4.0 later
    address: https://raw.githubusercontent.com/MaayanLab/D2H2-site/3f4b6925d14bdad357d13368ffd3bd3da8464cbb/app/static/data
    files:
      human/GSE137136/GSE137136_Expression.txt: a369183932219bf652c043cfe66445aae86e9188d7e4133359facbd3ef3c240d
      human/GSE108413/GSE108413_Expression.txt: 33cb96aa6cb12a9f6c938b6cb0d6bbf54728d3fa26b94b7df9ea880e492c0aaa
      mouse/GSE101722/GSE101722_Expression.txt: 87b181a6a77cd6210e854f5012b318e9d096205694ca58c3b2d26a00816d226b
      mouse/GSE124774/GSE124774_Expression.txt: 1267a7729da09e1dadab208be7dcd9b94c0be8f70fa957b9cc885c24c01bff4d
      human/GSE143482/GSE143482_Expression.txt: 67f38ab5e3d66865c9ae959ce16745f8db44db6c070d827bd64a27fa946498da
      human/GSE148697/GSE148697_Expression.txt: 3de5bdcded428b317e56dfc85e9f83f12ffa827c9dca76461ff189d901298377
      human/GSE136134/GSE136134_Expression.txt: 25dd7a3a45013e719c0556e5bde51c34f9af73d02bfaba57decdcce3929c3b13
      human/GSE146108/GSE146108_Expression.txt: 2e0a02c24cd0497110d17e60f9c6efaab75932fbce273507ac85e48cd419cb61
      human/GSE138900/GSE138900_Expression.txt: 316c88ffd5faefec31f99c9cc7a9175837e90de08139d7a7d06200447940bf32
      human/GSE161357/GSE161357_Expression.txt: dd415a8993043321eb57e5c135fd82afea6cbbda5601ee2b50c2814ba480c775
      human/GSE140230/GSE140230_Expression.txt: d4e7f8d4ec4b784b6a31e4f39f0ab062af4f7a99190e1950492c5f70b8ee8f92
      mouse/GSE110528/GSE110528_Expression.txt: 4e3fabb3bb211bf3f5794d105d94bd90d1883e617d57c5b9589786c7941f2d10
      mouse/GSE55746/GSE55746_Expression.txt: 2ce952018163f8e2e62eb84cd054bfbdf25675c0f2470745c17ca89f2284abd0
      mouse/GSE13432/GSE13432_Expression.txt: a6c4ef99a8a4ca3fc6c6b2dc63e44c2f7aee381119f633d30dc188170af4f42d
      mouse/GSE101657/GSE101657_Expression.txt: 9f61ca75a2f9a6f6271aee4b858981cde7045dc19231d63882f88b02a8afbb1b
  gene_info:
    credit: NCBI's mouse genes of March 2023; the copy of Y. Zhang
    terms: public domain
    address: https://raw.githubusercontent.com/yjzhang/kg_feature_engineering/de12760d2b479a80c26c45af262ca48f4bfebfe6
    files:
      Mus_musculus.gene_info.gz: d504558ac55a92d072b5e0f73f1ef697aa05bb090d2a1884487ac73075033ca6
