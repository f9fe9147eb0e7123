# 38 studies of 23 diseases with a KEGG pathway, and frozen copies of KEGG, STRING and FunCoup.
# GSE781 has the labels of the published benchmarks, which count three normal kidneys as cases.
keys:
  replicates: 8
sets:
  kegg: {source: kegg, file: kegg_genes.rda, node: kegg_genes, ids: [human symbol], titles: {source: kegg, file: kegg_descriptions.rda,
      node: kegg_descriptions}}
topology: {source: kgml}
truth:
- related
- relevance
- disease_codes
networks:
  string: {source: string, node: string_adj_list, ids: [human symbol]}
  funcoup: {source: funcoup, header: false, ids: [human ensembl]}
maps:
  hgu133a: {source: humanid, file: hgu133a_id.rda, node: hgu133a_id, columns: [probe_id, gene_id]}
  hgu133plus2: {source: humanid, file: hgu133plus2_id.rda, node: hgu133plus2_id, columns: [probe_id, gene_id]}
  hugene10sttranscriptcluster: {source: pathprint, node: chipframe/GPL6244/ann, columns: [ID, EntrezID]}
matrices:
  KEGGdz: {source: KEGGdz, file: '{id}.rda', node: '{id}/assayData/exprs', array: '{id}/annotation'}
  Metacore: {source: Metacore, file: '{id}.rda', node: '{id}/assayData/exprs', array: '{id}/annotation'}
  GEO2KEGG: {source: GEO2KEGG, file: '{id}.rds', node: assays/.->data/listData/0, rows: NAMES, names: colData/rownames}
  TCGA_KIRP: {source: TCGA, file: KIRP.rds, node: assays/.->data/listData/0, rows: NAMES, names: colData/rownames,
    scale: counts}
  TCGA_UCEC: {source: TCGA, file: UCEC.rds, node: assays/.->data/listData/0, rows: NAMES, names: colData/rownames,
    scale: counts}
  TCGA_PRAD: {source: TCGA, file: PRAD.rds, node: assays/.->data/listData/0, rows: NAMES, names: colData/rownames,
    scale: counts}
  TCGA_BLCA: {source: TCGA, file: BLCA.rds, node: assays/.->data/listData/0, rows: NAMES, names: colData/rownames,
    scale: counts}
  TCGA_LUAD: {source: TCGA, file: LUAD.rds, node: assays/.->data/listData/0, rows: NAMES, names: colData/rownames,
    scale: counts}
  TCGA_LIHC: {source: TCGA, file: LIHC.rds, node: assays/.->data/listData/0, rows: NAMES, names: colData/rownames,
    scale: counts}
  TCGA_STAD: {source: TCGA, file: STAD.rds, node: assays/.->data/listData/0, rows: NAMES, names: colData/rownames,
    scale: counts}
  Nguyen: {source: Nguyen, file: '{id}/{id}.RData', node: 'data_{id}', array: 'annotation_{id}'}
  TB_HIV: {source: TB_HIV, node: TB_hiv/assays/data/listData/counts, ids: [human symbol], scale: counts}
  GSE30550: {source: GSE30550, member: qusage/data/fluExample.RData, node: eset.full, ids: [human symbol]}
  Dyrskjot2004: {source: Dyrskjot2004, member: bladderdata.rda, node: bladderEset/assayData/exprs, ids: [hgu133a]}
  GSE16873: {source: GSE16873, node: gse16873}
  TCGA_BRCA: {source: TCGA_BRCA, member: 'TCGAbiolinks/data/Rdata.rd[bx]', node: dataBRCA, after: '|', scale: counts}
  GSE4588: {source: GSE4588, node: expression_matrix, ids: [hgu133plus2], scale: linear}
  GSE55235: {source: GSE55235, ids: [hgu133a], scale: linear}
sources:
  KEGGdz:
    credit: GEO series, as collected by Tarca et al. in KEGGdzPathwaysGEO
    terms: GPL-2
    address: https://raw.githubusercontent.com/bioc/KEGGdzPathwaysGEO/4e8f0d52f068a91fc65f985d7df9d91ac814767d/data
    files:
      GSE1297.rda: 9aad19ce39319a517d2c375c787e6a9f730fc9ea1856ceebb5fbf1bcc5679972
      GSE781.rda: f8fd4041c1fa00442c7d9a72d139cb02768f3ba55162f945752f06bb64a7f033
      GSE6956AA.rda: 698671d549d346e450734c0f8773091c7fcbacf1a3518f46a21b679a3b94c9ec
      GSE6956C.rda: ec5ae2a8b08badeb3bf241ded2f94ecaad087020085326164d8ff6ac27492fb1
      GSE3585.rda: c4c09e9196d0be773353bf992c82d7aba280fd3b1477bf56d957dc48902cfd41
  Metacore:
    credit: GEO series, as collected by Tarca et al. in KEGGandMetacoreDzPathwaysGEO
    terms: GPL-2
    address: https://raw.githubusercontent.com/bioc/KEGGandMetacoreDzPathwaysGEO/6fb99b85835bdd4a222503616f270307e8d3c4ef/data
    files:
      GSE19420.rda: ee111ff1bf8449c7d28f2d1f0bd478bbedd2fbb03a558768093d205c00833b34
      GSE16759.rda: f96d079f58c5de13403761e90a3827659831130209fca47c1eebd3b9d67ed706
      GSE20164.rda: 16c3b6dc624e1c1bfbbefa0e71650d5c10d3facbd664b87e50b48bc39ce9bea8
      GSE4183.rda: fc88fe63dc5be68615b348bdc31129f24ca6dcce4e1963bfd83b1b09f42c193d
      GSE22780.rda: 960059d97f784314e3a3b85b7637b6e9766a9f5dc7005dc83c48300d625417b7
      GSE24739_G0.rda: ee4e4962ffaa596fd9e153285cc7ec1762f1baeb0154d3423e0a18b7bcbd2e1e
      GSE24739_G1.rda: 77718532363e028418c9d59a40592ee2cf4095080465995242fd9dab8d28927a
      GSE14924_CD4.rda: 6bb1c9123cb28538af184ea408b2ad92edec39d34420a548e7ef878fe32caf69
      GSE14924_CD8.rda: 704cfd8d6e0ef607c2944fe524b163b325893b902f8b2683476ae137ad793cb8
  GEO2KEGG:
    credit: GEO series, as prepared by Geistlinger et al. 2021
    terms: none stated
    address: https://raw.githubusercontent.com/waldronlab/GSEABenchmarking/829dd7dc5afaf421f09dc354efdbb0cfb8a88106/data/GEO2KEGG_preproc
    files:
      GSE20153.rds: 296690417c81c8c8daceca36ea7d62ba22c3b30ebdf9f27b96a9a40c1770731f
      GSE20291.rds: eb4656908db8b34d81a7661034bc8fdc3cada6a660db9b8b4c56720ed850a55e
      GSE8762.rds: c05070a0944a712653d7b89f155d25906f886043ba5379a0f992b9a00b8f0c56
      GSE4107.rds: ff706d5360f911248cd30d9bf13d894c1ed7917df24898b883f11f7c7c830053
      GSE19728.rds: 6bf1ae83b2a2feca829b174eba9ec270bcc0045b410af02d2b990390cb88f2bd
      GSE3678.rds: f57fadf7b1109c409c045a599ad896801b367968a2e62ef21bc095bfaf5cc2c3
      GSE30153.rds: 53cc892930e774d4a544c549946203ab0076597d5580d65ef952ec8d98607495
  TCGA:
    credit: TCGA Research Network and Rahman 2015 (GSE62944), as prepared by Geistlinger et al. 2021
    terms: none stated
    address: https://raw.githubusercontent.com/waldronlab/GSEABenchmarking/829dd7dc5afaf421f09dc354efdbb0cfb8a88106/data/TCGA_preproc/GSE62944_matched_limmavoom
    files:
      KIRP.rds: 7b883ac43042f3a908187cac9605794723256080ba91902ecce633453c8465e0
      UCEC.rds: daa7597b501d7d03ad4a554bfd56b1b77c62eb564c4c9233f97af8ed1f8d5cb0
      PRAD.rds: ff21a1b2c425c6b693892400189c134e24819d81e3b0a13240b519279ac6610b
      BLCA.rds: a1ccc44a8c39a984c473f36406a730138ec3e2a400b0d341d9278905f829dc2c
      LUAD.rds: 29338989f274691ee60a17abf4b7e592cb775b2aa43cdf621b86cc662a174186
      LIHC.rds: ed736d35ad2c691e9e522813ebc376d73990a65b541374c9b14ad378a5fadae6
      STAD.rds: b55eff0e9ccebed0ec96bf65159a2ac20f0ee1b6a2997f12c71a141a7f17f1ce
  Nguyen:
    credit: GEO series, as normalised by Nguyen et al. 2019
    terms: none stated
    address: https://raw.githubusercontent.com/2waybene/pathwayReview/4f14f5ba64034970ab3277c0b7ffaf977141394d/reviewDatasets
    files:
      GSE26887/GSE26887.RData: 21d1ebe0eeb62f9098410cb3c03099585f6473fec1e2a21395fddcf4de40651f
      GSE45516/GSE45516.RData: 17a9aa66b9e948ab7f5621379239d930e03055e928be54238a3923dab3f6b113
      GSE6344/GSE6344.RData: efa9b0a65bc8eb4fb15b9809a8405fded1cbaf79c1e8da2fdb9181e4a8b6c65e
  TB_HIV:
    credit: Verma 2018, in TBSignatureProfiler
    terms: MIT
    address: https://raw.githubusercontent.com/bioc/TBSignatureProfiler/d7f3c8a7bb7d8c26b57c75fdb8f5aa9b0332c131/data
    files:
      TB_hiv.rda: 7b48a01c5f25fa1b2cb7aff562f6c35dca19ea0fa198a02a1cacca86fcdd0c72
  GSE30550:
    credit: Huang 2011, in QuSAGE
    terms: GPL-2+
    address: https://snapshot.debian.org/file
    files:
      # r-bioc-qusage_2.32.0-1_all.deb, by its SHA-1
      0e80f7ca211de462a48b2e9cfe6250232aad7523: 80d3cedb21ff4a954e585db2e82ee394c5ef0254c93b95fa8a260f1eb7284c8b
  Dyrskjot2004:
    credit: Dyrskjot 2004, in J. Leek's bladderbatch
    terms: Artistic-2.0
    address: https://snapshot.debian.org/file
    files:
      # r-bioc-bladderbatch_1.36.0-1_all.deb, by its SHA-1
      63b0c4798e313dee2d3e67775aec6d7795fbfd04: ad40440450a8c3ff07e074d9096d8318c46ee5dd98ee95dd22de3fbb6d3de6db
  GSE16873:
    credit: GSE16873, in W. Luo's gage
    terms: GPL-2+
    address: https://raw.githubusercontent.com/bioc/gage/9f732fe22de8e6e806f5b2d0c6715187a98e9fab/data
    files:
      gse16873.rda: 6940c7c7ffce610b66a3ec1f6ab74152870baefa7c4845c88c8b755173409371
  TCGA_BRCA:
    credit: TCGA Research Network, in TCGAbiolinks
    terms: GPL-3+
    address: https://snapshot.debian.org/file
    files:
      # r-bioc-tcgabiolinks_2.25.3+dfsg-1_all.deb, by its SHA-1
      1b00a6b89b6ecaa03f90a5a9bb66487466d5b725: 7f749a95d7339a135097bf643b550f2ee0607e13c82d85740596fe3d7fff96a2
  GSE4588:
    credit: GSE4588, in D. de Weerd's MODifieR
    terms: LGPL
    address: https://raw.githubusercontent.com/ddeweerd/MODifieRDev/5660de4df282b57cd2da20e8fe493e438019b759/data
    files:
      expression_matrix.rda: 7ec04b92f228cc8df1171626569ec1f1ddde142e2dc02bbfd67e98028a502754
  GSE55235:
    credit: GSE55235, a copy of GEO's series matrix
    terms: the depositors'
    address: https://raw.githubusercontent.com/DrGuanYin686993/The-doctor-is-fond-of-milk/20feee8a5189bee1bfe996c8831abd8146d8d387
    files:
      GSE55235_series_matrix.txt.gz: a9d2ad2cc673a5a06aa7ea95c4eb830488505e2ec99f78422af5eb1a1047b57d
  humanid:
    credit: Bioconductor's probe annotations, in J. Zeng's humanid
    terms: MIT
    address: https://raw.githubusercontent.com/jmzeng1314/humanid/c1ab0347d89c3d156ce629a34be74eb4705e7059/data
    files:
      hgu133a_id.rda: b1e021d4e7c26108eec7ae278cdfd183b42d77fa055f7eaf87fe91dd5f91e142
      hgu133plus2_id.rda: 38e7c55f11fcc1d38c3dea1ca7e502690814221435f7a12060aaa73cbe68989d
  pathprint:
    credit: probe annotations in pathprint (Altschuler 2013)
    terms: GPL
    address: https://raw.githubusercontent.com/bioc/pathprint/2149ec37c522c082a70a54e9b0b76f3bab536d1a/data
    files:
      chipframe.rda: 4510978a82614699adfe189c053588b4bb92008b322685bfa0e4a375d16118b3
  kegg:
    credit: KEGG of December 2022, in pathfindR.data 1.1.3
    terms: KEGG is for academic use only (https://www.kegg.jp/kegg/legal.html)
    address: https://raw.githubusercontent.com/cran/pathfindR.data/e955ab58bafa5f32aa619b969a95e827b86a1315/data
    files:
      kegg_genes.rda: 540a1abaa8d4827b3b1dff4b1783307f50d11a504b10ffe9aa5f053d9e3baee9
      kegg_descriptions.rda: d431f34879a56dc25d3175e4886fa219ad29f20088eb6bfc0fec9e46c9837c04
  string:
    credit: STRING 11.5 at a score of 800, in pathfindR.data 1.1.2
    terms: CC BY 4.0
    address: https://raw.githubusercontent.com/cran/pathfindR.data/07d9da71df121966796803faee6e404d9471ba7d/R
    files:
      sysdata.rda: 75866c9ad720b58092b0ac3dc4b9539ee661460b9fb9ab3ed7faef7aa890129f
  funcoup:
    credit: FunCoup 5 at a confidence of 0.8, in D. Buzzao's TOPAS
    terms: CC BY-SA 4.0
    address: https://raw.githubusercontent.com/davidebuzzao/TOPAS/22199ae08499aa94a1ad05576f0ad6f3fa4a55eb/example
    files:
      FunCoup5_pfc80.tsv.gz: 4bc59539637456bc74a418e617e3100eabd2c37810e3b3c6614a0fd84c878e6c
  kgml:
    credit: KEGG's diagrams of April 2019, in PAMOGK
    terms: KEGG is for academic use only (https://www.kegg.jp/kegg/legal.html)
    address: https://raw.githubusercontent.com/tastanlab/pamogk/fdd1a5b3dcd43b91ce9aa9989c7815b71f13e710/data/kegg
    files:
      path:hsa00010.kgml: 108b32171719975df97a9ab8aab45aadc082d0132e4ff9cca234a37875590355
      path:hsa00020.kgml: 86a48c62acc5e134baa8c3b8f7b7328ea89cb50c22c88a0f0cb951ac72a3da37
      path:hsa00030.kgml: 595a0e414380adac0faf728916346d4d3db726c52d8589d54e687bb955e958f5
      path:hsa00040.kgml: 1f30209ce25b9b6d8a87097264979c171f3f0fb8622ddb04cdcc0443819f20a8
      path:hsa00051.kgml: 6ac54bd5d4b4b91c13dd88f5ff141a0376c13eb727829e691bed51dd43f9e220
      path:hsa00052.kgml: da9518de92aed025c9c1369c69fb78b08ccc5784bf7fde299936fff43f1eeb74
      path:hsa00053.kgml: eb74bd400895ecdf6288573c92c3f356da35c29f3ccbd6cdc100c697be837907
      path:hsa00061.kgml: 344a078c176b9d5fcee6edf16926d73cc5f7b67ace79d18d563d4a1c0e5f319f
      path:hsa00062.kgml: 28407f1829aca764a896cac4f7b14b316093ddf2eea2ea2bec2a0dde7e08dbeb
      path:hsa00071.kgml: 09b27f342461dd89a12ee954cf41b70fa73e7fbed59fbc8d309002b62e08eb47
      path:hsa00072.kgml: 91d099fdb52f68f2f1bb443f91d4e9cf5e0591200a5c03b91cd3eee689b6c1f9
      path:hsa00100.kgml: 160c54e06b9739db092384673cd5ebdd98bd787f092ce74640bfb4942c749274
      path:hsa00120.kgml: 10d9db3e6f4104bbc4e55f33de82295e03beaaf87ac854cd7c0a2c17059801fb
      path:hsa00130.kgml: 939a8cead4dfe72306a32c614f8101411f48f1025daf3bfac2779961b59604e1
      path:hsa00140.kgml: d3a1164d772cf9a646a942cf09d7cb3ca1121eceb24c561bb6e9acc06626b145
      path:hsa00190.kgml: 957f46636843048c4daf7030c1a01db80dd0f4ada1be9e03222c79e33dba8591
      path:hsa00220.kgml: fab05848f9129de77b708733d7c54b77ae2b18daa9654c5a8760101d1f4fe961
      path:hsa00230.kgml: 4636f5367c8de1575d76d3a0933790365c831bfcc686faf29eea8b27a741656a
      path:hsa00232.kgml: 1a91332a95fc08140e5e160e56c676e708cf9173635b273b43f2051e53268096
      path:hsa00240.kgml: 939eb71f0f89449d8e92811a722d2a6782ea28e1ae3548703234f0a2e8d06cc9
      path:hsa00250.kgml: 46efa32dd29bf6e4b766164ff632c841aee013246e3c3f4b256995e52a83ace8
      path:hsa00260.kgml: d5c39fc0ef36cb7633e0a4423586c79bcf2306c69a0b4bb7f4c8769608a15073
      path:hsa00270.kgml: cde792f7e88ea08a51d64395d4fe3f0e3296236f1b673a5f4895f7ea4f2ff683
      path:hsa00280.kgml: 52a6be0dea6eafd71f7dc0ea0662130b51b04c5b8583baebe0c02b0b6efe66d9
      path:hsa00290.kgml: 5c40fe35411e58a0a8d1f6ca02c77d8986c17f61b5edc82d0af1c87c84a012e2
      path:hsa00310.kgml: 5afbff77b4d7dcbbbe59b1663eea92915d37a7c01f05cfaea631a9cc5d5216c4
      path:hsa00330.kgml: a054cbf801f23ca80656d7e081f154140d9e5c145b022ff82a88b9b07dcedffe
      path:hsa00340.kgml: 4875be5da663443b975aa5309c18334c9bf222e3a65eaa6d9e5e8f77b8387c43
      path:hsa00350.kgml: f233e7169b9e39398efa470bf498f4071d3ae23f1e5e480ff9529f7ec957206f
      path:hsa00360.kgml: 7e6a2f2fd3b6f743319aa73bde28d291e7143506060132c3faf0f358f7e2f6c1
      path:hsa00380.kgml: 312c719eeb8318df1b9eca6af5d2835d7b9887002027de14ab974cb5e80b23a9
      path:hsa00400.kgml: bf443cb8214af4d282412f027ff5055a4e008c5ff3d806c10d91640473adbf6f
      path:hsa00410.kgml: 8e3a193e1e710028e03edb83fae0d7fe97eb59127b0c08fee535265ba770f4aa
      path:hsa00430.kgml: d641332bda7b2544e673129a449eae893a952fe6cdb2415ec25769f603a1a83d
      path:hsa00440.kgml: 6953b154225f54915d49b1db922acd47e0f81bd1c3a2e9a04ee36d98b9b2d9af
      path:hsa00450.kgml: 0c276ba38ad90456341575b9bd0f23caad8214eb4ad60b3754ac39ea807fc33b
      path:hsa00471.kgml: 0f6a61d2f727d91824e923b27cded432610b5dc99d9c4ea6e07486f7a4fd7540
      path:hsa00472.kgml: d617df2c8c55ea6f5dd476b30066887f5b33bba4b4f1166c153b480f5fc2b76b
      path:hsa00480.kgml: 5b4b1e57ec0fa70d8fb4c762c873c49dc0a108002e394a63d0874234723b58f4
      path:hsa00500.kgml: 8e506c1aba687d44dc06dc5b9a1bc17a050d34774f659deadd61e1c314b772be
      path:hsa00510.kgml: c64cf847189642a76819454cffe18def36ac27685e8d7747ed90dbfc968318e7
      path:hsa00511.kgml: 01582e62424f4178ba09caf90b0e8a0ae4391c93573d2114b10b8d02e1e4018e
      path:hsa00512.kgml: b7241f299cb4cbae2976e85b026c38f2e7251160a2c366d22e9fb57434b58f80
      path:hsa00514.kgml: f2796bf7aca278f6d549529efbeaa1da5c2944f56fdceef326ef28d33068a8dc
      path:hsa00515.kgml: 8ea2b06ed23021d15b8f57d8fc8ac78e4af4fed39bdb2f8d4ae6c025edf7710b
      path:hsa00520.kgml: c876853471864059ead7d94f1b47c66c5a544da2b01d36fc38cb6d8b563fdbe7
      path:hsa00524.kgml: 594c29e01113dbcb5c01aad1daf4bdd5d847b5a8ec60e7d12da16186981affa2
      path:hsa00531.kgml: 17e6075ae37a32d1c97ec4d5c79e5b83c1570547f25dbce7ada1132923cd8c69
      path:hsa00532.kgml: 05e3e6f22660253e7ebcdcb234c19dbe0ee79a2d7136222638732bdc3e5a7686
      path:hsa00533.kgml: 7cd5f39b1969420703c3fb6a2ea4b66db83260836f28f01299c5dd8a0ab3c90f
      path:hsa00534.kgml: 21d4820f38aa24f52e5832bd412fb6fd783712e6fa0bb12c2c0a2b18261e7d0c
      path:hsa00561.kgml: bed80cc825c952424027291197fa8913da3a4763da7d7b295568d067885fd48a
      path:hsa00562.kgml: 8ac2e85860cc2484f331d6dc28b124372000fe32dfb001b9b7fa27291bf5fab6
      path:hsa00563.kgml: c7760e7078b6f4eeee44bf50b548037d54240756f27fcf99bd77c96a1d4ecf58
      path:hsa00564.kgml: 45bbfd506bc74b1c32c3a6292c9a073ac99a5ce3b4a904be2dba042f20c5d7c5
      path:hsa00565.kgml: 6d7f7b24d0630be53c9d8400415ebee3346d6e3669abe463d84907df6b047e1c
      path:hsa00590.kgml: 478b98856888fce986c7cd5fe658380947e3f7df2cd942aefbb549ebfea590af
      path:hsa00591.kgml: 6658a1fe36dbb9ae7b6d13e3ad43837775c658cf735e8c43b1ffaaccee699444
      path:hsa00592.kgml: 053c46411efd8a884d3725dc5f260dd8b337f926f1269aab236ff030439b4b49
      path:hsa00600.kgml: dde4113ba8f28979b23f87356aac82caf4d556a8e63735a1945470737730c8b7
      path:hsa00601.kgml: c1e0b6e97fc6a4e8d1d0f770ef971ce2be2288c9bde94d737d5cf7f25e757a0c
      path:hsa00603.kgml: fafc297c40fac66bb74ac3d5c2614efd0b96b47b5e24edf04782fb4704aff71f
      path:hsa00604.kgml: ab532e97390590f11c5cdf826feeb8e0b3f73ee531b62b055ab2fee60cb0dc31
      path:hsa00620.kgml: 876749f2cd72cb7dad2c22e96e511ebd32705aa52e7778ce5f46e1efdc36ffeb
      path:hsa00630.kgml: 704f2ad264dc6cfa75fa080071c0563c5cd651f7f1629a9d1d4c1f2d8998b137
      path:hsa00640.kgml: 4c23ddc6d1e9c315458a981fe87c4f3372a3f32e4f1879460c0b5c61c0ebbfc7
      path:hsa00650.kgml: 0d8ca0f247e17e5b0775d55d8a3ad6d32ff8072c344263e8d145978321c437d5
      path:hsa00670.kgml: 6a2e3efaba6fca140ccf9ddc2490ee8a3cda9dbe8f5093e35968444cddea3b57
      path:hsa00730.kgml: cd1de09e082d545b2a6f80241d9b2cbbe8dbfa09a3df9b7bdf04b6680e9ccd11
      path:hsa00740.kgml: e5090f4b4e4e84d176a5845a78788243d8f4e3a8edcceb16a05001e009683178
      path:hsa00750.kgml: 3f88c1be100969048ad156e07ae54f398611874d77554c3286fd86e760dcacf0
      path:hsa00760.kgml: 2e87c348b28495f69350bdb5744c9256ee9f12b8b74812cc52e641f880fcfddd
      path:hsa00770.kgml: c02a8090d961d6272729bf330eb259309630c3940d871650952b1d9b81c9a062
      path:hsa00780.kgml: b8bbfe0b33c987f9691be83c01a50f02dc34b55f1a0450a612060ba8675fc05d
      path:hsa00785.kgml: a833e820b38bf1ecfe9fd347fa9c077035da14837ecf210aabd40b5694d4c17a
      path:hsa00790.kgml: ba17b039beaa8bf8f823b56bad1ff4e1f74199bd093343cdbc014ea1b2dbc30d
      path:hsa00830.kgml: c18706cf64895dd39dddb61b858774282c4a6d4f6d0dd8f5a5515576cf14abc5
      path:hsa00860.kgml: 5d51a5b189dc2c61964e8b5181e930eedddd83ab14e85d9bee4e4fa3744a84b5
      path:hsa00900.kgml: 17aba13cf0fe62a1ef1f9f7604328980a83faaac75ef633699f5443ad5363883
      path:hsa00910.kgml: c04b7b22ef00d78fe142b8b356d2a5ef16d75ed3a692c68b0834a3d7111800b9
      path:hsa00920.kgml: 17cd5f6a85713bf205daa9500431587933b3170be63f6eb38e8a1173d63bb7e5
      path:hsa00970.kgml: d29d73357db4a9cfd87daa480331f99dcf801b95b11b0c4a9fd877addcb850eb
      path:hsa00980.kgml: 8b3610461e96e5c61373cd37849ff11d3e3658d00c7be8a0115a5d22df2a0f9b
      path:hsa00982.kgml: 679dbe3fbf2f944a7a2c19a4ea5d0687ee12d43aec68dd40397d1d3a7593d3f0
      path:hsa00983.kgml: 42ce16dc023e0e1651ae15dbb1ac7c139d5011b49736c3970abc9755411a9eea
      path:hsa01040.kgml: 0226570c1abe5c02a48ecd4a6e93d34cd483b70217b64b571a2f4f2077908227
      path:hsa01100.kgml: 2e04b44ff158b4459091ba486476803cc52d6f01ec4680d9e685b21386be3bd4
      path:hsa01200.kgml: ddc14a248151cb95d1a6330632d9963a92a0bf24eb6758e8c7d33700b12277fe
      path:hsa01210.kgml: 661cb5356b70b5a07097573faa99ac6f3c7ee9e1ff7944a22bf0568adb2d04d9
      path:hsa01212.kgml: d3175dbfba133ccf320174c7ffa09f7ba6159bea20a345874d2ba156b592be17
      path:hsa01230.kgml: 2d8051718acf54d880672066e5a0131f4ea4b7a430c4c9b82c1f412c09ae3c1c
      path:hsa01521.kgml: 2a591a8c24b326b265d3255a810247c65e908122eae1655d6718c5045edea101
      path:hsa01522.kgml: dcc7225846a0000011a8dfe9750527923d71a6088e609ded1f0679de522b7849
      path:hsa01523.kgml: 6ad54d118c1cf22c8d7f6366399e3ef701199341fd44a421ed14a8965d489731
      path:hsa01524.kgml: fcf51986f8f81a34a1a2f7a481109dd4806fd97091009dcf2450adba24acde0f
      path:hsa02010.kgml: e95e426bf73172f63df26015242b86cc32ae83ea7de1db9a52799bf8a54b294a
      path:hsa03008.kgml: 2b39ac270ee5d8eb9bcc8c53f83cbcd6e57de25c59fef780c2c67531f6a581e7
      path:hsa03010.kgml: 1b4779372231254a451f3bd87ca708f7cc402888f5ecafdc42a6708b51f7191e
      path:hsa03013.kgml: ed8aee5778039b9e704eb4c9436f54aedd795f55323fe51b19c065fe504882fa
      path:hsa03015.kgml: f6fc34bb09a227788c24d85aed210beecc22113823408fce72a70721fcb74d7a
      path:hsa03018.kgml: 2cc392ee3c4101b7000c88483ae9ca77dd22fa722c2eafc49ba8f0666f59013e
      path:hsa03020.kgml: 6f09618c08bfeed9c1a8207b65a1c05714e68eb7c56b7a01538d929523960f3d
      path:hsa03022.kgml: 47e9b54d04e43ba39855567f8ffd64e338c27f42f657fafccb7e11d0a52803a8
      path:hsa03030.kgml: 418d249567c811324e580d69c8abc4b0dbd5f9b4319ed6b17323c63894d97367
      path:hsa03040.kgml: 92dd08424080523d31c89bc3da5677cfe774c76483c836459496a3002d876565
      path:hsa03050.kgml: 5a8b9b964738049e3d0cf69a929b1c7b5d89487c0d56189c1d1ed093cadd209c
      path:hsa03060.kgml: 47acda3331bd784c2176904e8a13a7abf7144f306b7bc867c612004b76075b57
      path:hsa03320.kgml: a52e4ee9126ea0210818aeb66dbe2da328ba5f14319f43d338c36e342f003ada
      path:hsa03410.kgml: 14e4bd4f7fa53a6030f1d7cc406e4e34988c3faae972482a0f99c311bc9911e4
      path:hsa03420.kgml: bdf9cfa8ac4ba9e2c674f7b2eda32cde479bb9b8818b590ce96829959a52f8b8
      path:hsa03430.kgml: 478dc3393d1ba578be0bf0bf7e7c182947aa88904521154cf11383285a1790e1
      path:hsa03440.kgml: 113c9a548414424963745aff3f0b24f193184f7d1898e7bd99b256b1c75abfa8
      path:hsa03450.kgml: da154b268cbb50ec5e1ac3d0632fcd0e3a61ff61445b6c140fa61d800fb3ac55
      path:hsa03460.kgml: 5ba21491e09233b13ab70393a21b19c99f2573612281e7eb7e9a72eac64ff4be
      path:hsa04010.kgml: 3f3965e4a3ae6d65792a9375271e04fe6e37474b779b0219b68970fc98efb285
      path:hsa04012.kgml: 009228c21c259605574b9a8c5f0ec01ecc4f90bf666e08d0526543e890e67be3
      path:hsa04014.kgml: 6d795a2a4aaed9756a2af4a8f5b4d0ea215cf15fec9cf2b36f214a40579203cd
      path:hsa04015.kgml: d5ab0f65c7f879c16e3921990cdc9ca7be69555340da1d85d5e8424a89095667
      path:hsa04020.kgml: 34ded0e00047c103d1377bffdff208ac5c64c8aa0fd36da774d0cbdaeb87659b
      path:hsa04022.kgml: 848a8eb0c228dda34c880c63e079de7c774ec1c871cdc0c65a642035989f4f33
      path:hsa04024.kgml: bc7d914fa452df2678f42549ec7674dbafff50ab2283b4087c56e7d81f447b4d
      path:hsa04060.kgml: 153d626f5d9803bb1487b15348f3f53ac24640c8f2181bc80471390aa28a7a98
      path:hsa04062.kgml: 5dc2da4070f118ee931a3e17681c0816fb2b9df8e78639a7e251d54ce5a3d362
      path:hsa04064.kgml: 66c131f6d89a4cecbbfa53f89c2582ebcd57075b0868066c246ad0010737e376
      path:hsa04066.kgml: 12a3190e6b8a83a3f89de47d3d0a81fc2aec2a58a126468f07effd05f536acef
      path:hsa04068.kgml: 804527d52361b4697d23d2570e1bdc71231439563d119a8be2ceeb15321aafcd
      path:hsa04070.kgml: cca0c412dc80b32328e889382480ecf8e52755412b012ddffcfb9f2df9e5b40a
      path:hsa04071.kgml: cb43cf0d03f749a9cd240a91f3f3e49965e7e0ba357040965ba91eaa38515911
      path:hsa04072.kgml: a3efb9603e203d91297ee7dd9fe201eb88bb7e4535084162ec85b808e3373c1c
      path:hsa04080.kgml: 1d7029778de596c439a73789e3b22b796625583cf01dc0b7ada40c266f1fcb4c
      path:hsa04110.kgml: 5b5c82a28379ee15bfd308cb0c9e2c9e1269cb0673f733378d8b4b538d2d6e10
      path:hsa04114.kgml: 240b0720552959220ad04bc02f1f94d7f9cfede2e9a584369595c5c583b4ada8
      path:hsa04115.kgml: 04bbc4426a39faf0a6809b0fd3a3fd194bd11b3e2426c6d1afb7156813337361
      path:hsa04120.kgml: 2f74e3f13538d66a177f3d4ec7e750734b3d65b97579c2d7fbc38dea8ba658ec
      path:hsa04122.kgml: 27a0f402ea4cd4a0e6c4c91ed4b306e9e9f8832f3794bc822c03b5f8b188e34c
      path:hsa04130.kgml: efc43012bdde13dfff1135724d9e8f9d5810390f9617eb92eaf3c1e1f0f8677a
      path:hsa04136.kgml: c8d73aaea6bf352a2a784511e116420ccbe84a7044af582bb82d2239ed178231
      path:hsa04137.kgml: 257e26098f7679e270c89273182988c15c4ff0ef6cfc7bf99ed09810467a597f
      path:hsa04140.kgml: a63636993d163c201986ff770b41c5b8d1bff93ec4f72fe1dfb682ff5c086a68
      path:hsa04141.kgml: d400b07f6efa3fda349428da83a1f5bcfb571a7e94ad9be1e798911acaa8f491
      path:hsa04142.kgml: 66fef59421c3a0bae9e94ee36973f7d0de7d88a8656ad5555708be8fddd208b6
      path:hsa04144.kgml: 6556104e887d40dea814b15338dba5b6a6359ef3f97601e16e273e3ed564ae85
      path:hsa04145.kgml: 259ddb02939ee2e9862515fa7d6b9f6f8bcb7ce1fd7dcdaa76b02a7381654e95
      path:hsa04146.kgml: f50159cc9c757a7450189d020b5ac0c3869c45a8377ef4aa063f1ed822be2d44
      path:hsa04150.kgml: ca33081a38d304117242768b5de7065641572e8df51e757e3506cb69f5ca8889
      path:hsa04151.kgml: 0f56a89cf9148259915100d31705587bf061b0c6bd4020a7d2f45eab578101ec
      path:hsa04152.kgml: ba4620d625891f93031b9e9f58d03acf3db4ca6d1e4f034de55be8b6d1a2bff6
      path:hsa04210.kgml: f300478d6baa0ccfc144d1d0fb94d3a56c6fde8caeac55d6c3cb7a6272079dc9
      path:hsa04211.kgml: 30c4a38d59cc14d005384a7425ec064ddf2ef05c4b2f1682a07adf5205b58746
      path:hsa04213.kgml: 96c55c947acc28dde0dea6583636241d0b8ab1e6e76b77c59d8dc9bac7f484c9
      path:hsa04215.kgml: f6243fdbd2ddcf5bed74e048d4f531fb8e52b686a2939132a3959c1a41af3e8d
      path:hsa04216.kgml: 4b03c6cdaaa2e8b5b91d08aeecb2d7b0120405fb90ffbd3210e6d126648365e9
      path:hsa04217.kgml: e907db7d3653452c32e8628fc6a272e7dc1fc8791be714c9cb070d8651f221b9
      path:hsa04218.kgml: c0dd3cf669e6134f9357223a8f3d072f8505b3e824c8d5aca724345a91b11728
      path:hsa04260.kgml: a398ba8d9a73c6f57c990746ddbd7f4271424ad6f4fde7a05f18b1c4b871643e
      path:hsa04261.kgml: 686b3028660947d74a9d7cbd33cd0153cea2214b99e4f42ec901ec37c0e72697
      path:hsa04270.kgml: 9611c7be114ce02018817f600e1078ceaa0868c7f74b2ffe11e9cc802f373cb5
      path:hsa04310.kgml: 48b1352031c21fabb9fa10b4a07063397c542ff21fcbbff7bd622893009d5562
      path:hsa04330.kgml: 4ab9a47cb0381bb7ba6d56c1f4dac5cfa3d241b7a33b881f6897f1f0ccc6e3f2
      path:hsa04340.kgml: d14fe78664e7af380e3f917590f155edda1cddc6164287d4da9af58aa2676371
      path:hsa04350.kgml: fb92a052f6d6914a08cb6aa7c08cc22ab9dffa2e41dfb00ed29e503d99f2e6af
      path:hsa04360.kgml: fdaf0baee5233a34ed8491c18d1ccd7b74f196cba113ffae61c7dcbcc1e8697e
      path:hsa04370.kgml: 32aa7195ee52a06ebf41aae17258d3a15c1bc66dde510b5142bef22a9f52abe7
      path:hsa04371.kgml: e45531606e2c6f797fa2bbe9f225c3191587972e53e46eba0aeefb2c57b067c5
      path:hsa04380.kgml: 697a819c404002814f2d80415d7d71b222a27203a8bfcf088ae1a5f594db3a9a
      path:hsa04390.kgml: c56a1c1a30bc0509b3f2239398fa266259a9c52e3fa3ca9a0335a0de22d34286
      path:hsa04392.kgml: 65147215ed4e347b2b9b1fa0181aaed7c8a67b80b3be805e57cd1c1808dd265c
      path:hsa04510.kgml: e250dcf8274feb2fe52626a8ed8e5df4f6e82e53c1388ef9917228b9bb38f0bc
      path:hsa04512.kgml: e5023d52ff0f17d097540e3e6c9ee0289a754853829809d983b2f934c44997dc
      path:hsa04514.kgml: 335242bdbc4e7e8cbd5b393278694bd272bfeae6deaacd647b7338d270975f10
      path:hsa04520.kgml: 2bc83667adefaf99bfc58351060028f0d812856fee722d07f4b5270a54ec595b
      path:hsa04530.kgml: 3fc72b5e218bd9d105fbcc4f9f2aa14013f02edd3ae89260c450abd2264faabc
      path:hsa04540.kgml: 414519fb28fc38cc344568e3ba3e504b4ef4ce73fe0e13b3dfdd5d013fa88692
      path:hsa04550.kgml: 326cda1070f974780602c03302b00fbf50644290638f1d4829177512ce5431d6
      path:hsa04610.kgml: e470d549177a556400880e693c4006f59d5f344c699b3949ee646f4cc35ca9f5
      path:hsa04611.kgml: 3f144d3e1260ed205beed9d8e133252c0f8b17245715d0cdee35d6d91a7ad5c5
      path:hsa04612.kgml: 2538a706a7f010b34ba122e6e475fb794ffa97bc751fa4cb7f3e7feed14f7a11
      path:hsa04614.kgml: d07c28974a757c99949b1f770667347e82c3d5f8e2d46c78e50ba6f9f595ec00
      path:hsa04620.kgml: b5d0bb4f45419cc57ac0f761b2e94142ec81f084c57d92f4388b3b10b650ea4a
      path:hsa04621.kgml: 8d5c36c860c7c61dd315499a426613de68af0d6720d134499463f0176c663754
      path:hsa04622.kgml: 6fe3aecb48d2805bb97b8b43104a5ad8390c64838d021f9c32cc4cd076c490ba
      path:hsa04623.kgml: 8e8ff7327b92a43826971dfc6ca8ac5cbb51521dae3138792df67ecaca49ba3f
      path:hsa04625.kgml: 507e652e7dbb1203f2b6f849d0e6c2e3c5bbeef18ba2937620e26336bdf5f492
      path:hsa04630.kgml: a2b19c584c0189295134a55a77aaa680b7613daba71b8be5aef1c0e54c25b109
      path:hsa04640.kgml: 08ad3954145e64338063aab6d0f7ced7bf76eff743a309c07433715baa0d7b36
      path:hsa04650.kgml: 64722e336c72a4f1b5d8a55e0039ea312ae25e71da76a8b794803d41a380a395
      path:hsa04657.kgml: 20b3652a90f43589d488348a7ab4020ec5b9fbe11120aad9ca7b549b1edc41f9
      path:hsa04658.kgml: 490fdae6f05fd238a87d7a45bd9cdcf4c573946fe007000b5f9cba0109779a89
      path:hsa04659.kgml: 1c075bd6d31f8ab0cd6bd206151f6c8b2116c8a8a046ef2afe89f3daca788137
      path:hsa04660.kgml: a961cad99e5ff873d03c0f003f7056c59406f81132b20140e3796f1c65441e0c
      path:hsa04662.kgml: f8aa9428191caaf8dddbde8bdcb34651f8e0d2f278c4ff27498086dad489bd7d
      path:hsa04664.kgml: bf6102d756054fc7224726b6dd5ba3ca82af0a0d3d06a0b99d5201a0b66ee22e
      path:hsa04666.kgml: 32d3ec4b981af4974334bb09fac9c9609b055a11eae673db2922e7c24d25b2ab
      path:hsa04668.kgml: 6bfa5c5ac8d61e58b37773516beabb346a12c02b4067a4c4b852d7ead3e7292a
      path:hsa04670.kgml: 2a9e453a546fa8b001d7bd3a520ee6c7912d640c306615f2eff88291ccbf32f4
      path:hsa04672.kgml: 29204fa037f4f6b3381f4c3932cdca1e542bae49ea745c64d22244d398336b91
      path:hsa04710.kgml: d2be28a714491ea92e925086aeb98cf79cad9b757c7a45461ed23f7d2e832cc1
      path:hsa04713.kgml: bb3e3c092e0bfa09a46e46be57be8668cd517724f618c401f667819a6382f8be
      path:hsa04714.kgml: c250286d4654d333e068f7572218e64d25099b6a034bfc19550ed933646b9fd8
      path:hsa04720.kgml: 9ff45b25bcf6040b429b7fd672405917fb3529a007fd6bd84aa15963ddb84d3c
      path:hsa04721.kgml: 2ec6bdea2296c7395e58040ed74f6d2362c556c4776d5daed776d481f5744e46
      path:hsa04722.kgml: fbfce4dd224efedd74f8df6b9e2e1e0f4395d61404212ccaed4bc62ef182c611
      path:hsa04723.kgml: 8d56668b8a77f88719512fa3d9cff88efa159667da38c56411ba2f0764c8a9fc
      path:hsa04724.kgml: 57f5031826e8133a3018ffd968a1ab18855056d0c04d5fb620e558f103d35174
      path:hsa04725.kgml: 7c3e6429476c23dd7044fb28fe0db58f0db34f4e9dc1a5ab373ae493e46d8011
      path:hsa04726.kgml: 94c325f10a61673078ea5e00d0b3f5ec65a9651b6751322f5426f29d4736205b
      path:hsa04727.kgml: cea1ed86e7c5ad64c1f1aae9d322b31e9daad805aca97840069aee3d119d147f
      path:hsa04728.kgml: 3b541566016e3c951a554925988377366d7aa46e5b3e4f3836f866926bb85371
      path:hsa04730.kgml: c44003e0d3922b5cf7359f769bc75e358acd9a5a3a8c8db04b669b19cd888a99
      path:hsa04740.kgml: 777508e66ac56ddabbe425f47a4ed1201cbe9c8a4c0dc7c4dac14def8c8c25da
      path:hsa04742.kgml: 685d1d2fe3affc173c89461793d5fd3e54fbaf66b496c5b4679c960d2e0e8fda
      path:hsa04744.kgml: c2b4cd81ce38dbe32f69c0ef17c872f378f00e4c326547cb233b22f23d8efb21
      path:hsa04750.kgml: dabcac07b7d5a91303ea9856617e854411efc944e5954ad6b5f85487dbd9c4dc
      path:hsa04810.kgml: 0cc55dce4f837e554482abb81b2b1d2d83cde7140fde4081067d7caeb8b5ced8
      path:hsa04910.kgml: e821b52d353e19d8d527b3e00cf9aacd49e37d88d097529189d26dc087af0cfb
      path:hsa04911.kgml: 060f9ffc9a4bbc3b1be13d47e2adfa967859d2924180c59823c0dd3f34fe04a3
      path:hsa04912.kgml: f58f777564bf30ff19b295a3ee575c3710ccd7e927ff86ae5900aabca46c1041
      path:hsa04913.kgml: 5fc620a9d17bf039602a58b9d2182a1b47d8e0d7325363f51977f99f80efe13b
      path:hsa04914.kgml: bc6c08e8cdcdeb9106c0bd27fa7e8d3813d67df9806e7748d6c7f788be62ab84
      path:hsa04915.kgml: ff9de0f860b03aa9f33964bda3d22b33d9e47a958d16267815c720c8696844be
      path:hsa04916.kgml: 2946158b2000390f029bd4cd655798e7fa5e30f2b28c1cce70c26bce1094ac3d
      path:hsa04917.kgml: b12d0d5639a2126ef3d0d200183d6c929ed63b876ce49dd237093b95a4ee8424
      path:hsa04918.kgml: 806627c7f52038f776045bc69f0485e7e1244abd780bf5a3ecf5c6efdc7869c2
      path:hsa04919.kgml: ed240a5aa2cbe104e11986e40d1bd94dbc57f3cd2e9373fdfd1f28948b3c4429
      path:hsa04920.kgml: 98caa8214d272d612ad6d0824115a793406ca4c40c798b77b2f94485cd676e7d
      path:hsa04921.kgml: 678b3259b00dd88fb720350a02adc879b4c45963ae8e3dfe9df6bf2e897f0ca6
      path:hsa04922.kgml: d8509444fcb56eb426a3d4a6e8560a349d841efbb8052b06a5066b637a82a5e7
      path:hsa04923.kgml: 1b9b94914eb0334763ecd6cd005bb77336568925c0c3ee987f1620f75e60dc13
      path:hsa04924.kgml: c07a40645e95dd499ee0e72480114597f7702deaead3afa5d5f29c1b8964521e
      path:hsa04925.kgml: ed1263e7bbd24fb49939a68d8972b0be4f65b424fb2b4c38f90b418042ff127b
      path:hsa04926.kgml: 7f4a228d8c250134a23db077717b7eb31dfb616b294867559248aa5d6def5951
      path:hsa04927.kgml: caf35b4682824c6ca17cd8f71e9178377dd449bde4128b4d2dfaa2aa28d4f358
      path:hsa04928.kgml: c5a64bb3bc048e675da84002019fd34c10e64e909a02fa93054f7d36f3d7e33e
      path:hsa04930.kgml: e225bbe59d8f3d71aa2cb3ee09ea1eaaaa4a99444760b5ea0ecc7ff029c7332d
      path:hsa04931.kgml: 035b2e3feddc21a467e97b422d0d115877bd14ccfe9e5d7ba5f41d395207abeb
      path:hsa04932.kgml: 4e85d56000e4bd7987c9846e9a871b01be524f889fdb54e0c1c2609448d66d48
      path:hsa04933.kgml: 4d4e71a3dee64c6382c2630d192dd19397c10f86f673a1f1174bf96d7e4452e2
      path:hsa04934.kgml: 50cc10cd4f8ba2f8c6d22d0516c5f6d5ddee0b36a6d4c6a17592ffa764bd22bb
      path:hsa04940.kgml: c8d57e4ebef3c7a6c75a043aaef7e9920d396daa60be5b3518c70ab6f87b5878
      path:hsa04950.kgml: 0f012d8be7601b590f60ea884c910ae9965c3a140453ca08180a63bed4745ac9
      path:hsa04960.kgml: 3dec45eff19a05071fba24c918f4cd921f9b9bf0323ce1477dbb5e7fad04f7fa
      path:hsa04961.kgml: d92f564b7490e1666de5ae3ba8c22692d27acbc5f1d6eb798aff0d715d50bc87
      path:hsa04962.kgml: 5428a9a367b82fd91f9cdc13ca5966af2ce6bb708a343f38e869f47f80bb7456
      path:hsa04964.kgml: 94c5b60294e0ae50656f37d57da1a549dcedcd3e03975700d046057860defdb3
      path:hsa04966.kgml: af5df045412b1ca5ef1f85e34665509c16e2fd5d8c9c3b58cc6ee4249621afd4
      path:hsa04970.kgml: 6fc6dabb1389f63cab3f80bbf3376424e4b41527d920e2f37e16a07e9f65ee9b
      path:hsa04971.kgml: 437814ad9e7f73381fca81d24bb50bd5c3e324b413b8b21a5ba5f0e4c5bbbc37
      path:hsa04972.kgml: a73aa733f53562426a409155436e50101ac576fdcbe91aabed1524573ea0eea2
      path:hsa04973.kgml: e8c6c0c7a0e0a1c023275350de096789fbd5d992b7b7ca8fd9ade4cad03b8666
      path:hsa04974.kgml: 8e12bca38e8665edb74199c90fb8bc4532790983122f92cf338ab62f7266c16a
      path:hsa04975.kgml: a7c96865195ca8309998c14c30e7c7bcebb4dbe06b0c5141ef9c6c7cdd9967da
      path:hsa04976.kgml: 4b323596141b32a09f8859d56cd1c61019cf8c4ac2621ce2b0d82a90fe5ba4c6
      path:hsa04977.kgml: 70792f3c75f50c56d6ce9c0ef5aae483d9a8c60a310e2f46687827e99b80beb5
      path:hsa04978.kgml: a4be74adeb69849dd557e1e20f0e8f6225539dc162c2de9b6b68b9630e6cdd7c
      path:hsa04979.kgml: f415c63a52e74de424da85ab1c5222a424fc3b7a91ad1b273faf776f7bdfb37d
      path:hsa05010.kgml: c511b8868387345a813fad7e27aecf661351b1aea87aff74ae5f9391d8b0d196
      path:hsa05012.kgml: 005079efd2e5e6e0191ed6a62fe329a708dce0493ddd75aac6b3754908a876cc
      path:hsa05014.kgml: 29e3db73948676e30f3197e72db402b68830b0bfdeae27811e4946f616f23167
      path:hsa05016.kgml: a8dbce01bc211472a338a9b06aac5c11df39e90e7a644b4795635aa378a93e97
      path:hsa05020.kgml: 4496616910b50cff5cb48d00ce18f243ec791c681f70b4b94512b9f7ef3227fd
      path:hsa05030.kgml: d04f19849cfa9968988598d106d85121f440ede43b30994e5c548857329a4cdd
      path:hsa05031.kgml: 0903baf07f369a71427d4f54a8a18f8362580181625455862b8ece496db5adb3
      path:hsa05032.kgml: fc3c627a52e31a61366723a260e3bebd06943b39db18bab8f72e0f97470837a5
      path:hsa05033.kgml: 4e34a02a36dd4b8b444c3bdeea7c3162605cfe40f441dee8154a579c6284af8b
      path:hsa05034.kgml: 763e082c68d3fdbe78414cc8ef41a5065410b27f3be2afc5beefa5a6c3ee8ab6
      path:hsa05100.kgml: 2a905ecd4b1701d9bf23241e949512090c19cae14e5da827695e95499524b841
      path:hsa05110.kgml: 357889d1d1c5f18edf96190626b57f6c9dbacfb70d51582b91789bcfe1766628
      path:hsa05120.kgml: 36a75bfa5e9b259e558ff2beae13c541ffc81a2137fbf22314aa5f6233524e12
      path:hsa05130.kgml: 79798a920dca72965a81bd916521d48c4940ddba3ab0efc8e3fe45c0ae76e8a7
      path:hsa05131.kgml: 13606674cfc83513cb3d9c5d366d4daba2bab5934aa08b8f02982674c2052c52
      path:hsa05132.kgml: d16892cafcb33ed51e5ab6111e53d21e98cdc321cd918d32823fe0983b7abb7d
      path:hsa05133.kgml: 4daf98f1389ff1f081caaea50b0b43135fd6ed4a735bcdbcdd5df1e7a67e9cf8
      path:hsa05134.kgml: 60ce38dbc3aeb43199f51b0fcb056b5d19b875615f7744ba4544b8ad5cc11042
      path:hsa05140.kgml: d5225f0b4871245c4cb61e236f7cb20295e60156e28662673343c9defdb9a228
      path:hsa05142.kgml: f328c418b5b5a07d12e487702200732d882f39d9da72d9937fe011afc5a4d0e3
      path:hsa05143.kgml: 6b0c1c9b284b6a27374f04efb242aae67076f4c006505b01651fadb29261562b
      path:hsa05144.kgml: ee74577f7458351300a4958590d30f02091bb2c718b8e9579f242ba5f4b63a18
      path:hsa05145.kgml: 3cdccc65d5684dc4d701f997a58454d3ce4d4a2ad66928067319f4c3c8b1e493
      path:hsa05146.kgml: 8697221c9dcb065714fbcaa1270c412cf7fbc6235c0a1e270e0ec628f41d460f
      path:hsa05150.kgml: 8d1226945009eb09120accff2781bc3c7deed7d8ce9bcb9c4f2dd37439be72c9
      path:hsa05152.kgml: abb36b4382d639f9b95baa2e8d45b76a445a4d8fa574eb68a8cd4ee3844b71bd
      path:hsa05160.kgml: ef97a10547cc023ab12617ca5cbab9c36698b068d03775b2a73473bd54c47264
      path:hsa05161.kgml: d8fe0552410bf46f28ac242e096363843c616b774f201cbafcfbf29efd17687e
      path:hsa05162.kgml: 969a5f1c20720c2a03a4f26ea725d8a4fbf05a447d1c0a1381ed074b6217c788
      path:hsa05163.kgml: 5bb0327db6addb2573a4c4c50bb396854cb86022adb7201f354d8bc5a9e6a813
      path:hsa05164.kgml: fdb1f32557708dcf0a8df7f86e44e05e835efc9584d429e7a3ed1af346e28200
      path:hsa05165.kgml: ea13902b008c1347dad3543248daba9e6ab29eebb68525ef5e3cdd42fe8816f6
      path:hsa05166.kgml: 8fbd2dedeee5874df3d4a913a0887a39c1f95d4d0caa51a3c1b1c7d39b7b9004
      path:hsa05167.kgml: 4860eaa0f4f6d01232ce04bc242f08948ce0b1911382c2eed7c9a1568904dd86
      path:hsa05168.kgml: db416d8c83630d768745f22a148a24aa2ad131e875aaebc95bb42061ab998385
      path:hsa05169.kgml: bb32b2f510981a55e8e9ea23f1ac534e9b3bf8936b618c8b706d75703a9b60c9
      path:hsa05170.kgml: 8107c10e0d47fe79e3d8fe8275aa1e48f92f6cc4f0691cafbd0eafde5905a915
      path:hsa05200.kgml: a5810bae735182ebeaa0c7d9f5f3bdf96b52653d1576d89cfde6b76c3bdc8aa6
      path:hsa05202.kgml: f1c30e1884ef34140dd95101bc33fcfcd0b1721a68101cddc179fd5006eb6573
      path:hsa05203.kgml: 374284f7ef6a12989cb082e16b6d450c1af5b49739f295ac4929ee45aabc52df
      path:hsa05204.kgml: f5c38bdb7068e5604fff0d572627783bae7fbbc910169ffe255f9be24b345f44
      path:hsa05205.kgml: 621ab9300d008df444d6ac7c64da499669bdd5504b8f83730ad44b40ca6361d1
      path:hsa05206.kgml: 7410bcdb82b37f5e4e60c6d62fc5461a85da7da8ca3307c2ddd0b8b92a8d5fe2
      path:hsa05210.kgml: 1f78456fee9e0d965e166aef2794232f27b6f178e125e8f5f23d41ee301b01cf
      path:hsa05211.kgml: a396623de4dfc9eb9ceb6a143a88c8f19e45f93260f0c46e09a9dcb0572bfa2e
      path:hsa05212.kgml: fd531a99be2ace4dc0272b21a383fe0136d5bb78dc6a9d134d1f8cb342ec4f17
      path:hsa05213.kgml: b30964a6088db868346838dad64144ac5d6aee291269c8ab3083ff8ef62345f0
      path:hsa05214.kgml: 237fad50627deeb4fa47417888f7c764bc30be567c9efa4a785fdf237a52c474
      path:hsa05215.kgml: dfe4d7ab40bc3729287e3878b2643f7cc13d50d24d6ecab3b81f8fb14ce82339
      path:hsa05216.kgml: b2cef0921b80eb3cd91450441ede023eef45c09bac2b65566af9b507f4f19b57
      path:hsa05217.kgml: 02588c458eda7ebf185c3c539989267dceb754b5ebe56e0d5f8a01076c24fa4e
      path:hsa05218.kgml: 6a1d2c6f843f6d6255a07dde3c8b7ad711d5c9bac26fae56b66068b7698265d6
      path:hsa05219.kgml: 7f3c0107b8fb0cdf168f3c89fcd678460f32f7f2c69df2b7cb336a503c1dee9f
      path:hsa05220.kgml: 78d4a853b4231e89f677639ab20c357e1a4e82beceacfa91c88983f3187b20dd
      path:hsa05221.kgml: ab5365c0166fdbdb4ef8604ba47089c53a78fbd7fbf0a39c5c72f61e0ced260b
      path:hsa05222.kgml: c047e9e5b06fd7c4c16ee6eaeb6ea3c2238fd3c419530364fa49b672d26c64a5
      path:hsa05223.kgml: a9e5760e48e3c5bbc56763b5ca7aad09b045d692c37e2f91eccc9e1221f8d404
      path:hsa05224.kgml: a5668ee451dc876a95c5c03c20e063f996b15b5ea0b43adde371983df2195d74
      path:hsa05225.kgml: 3bd5289f6cf7ab58d946f793ef11c170e50cd4674f5d17f5882f96cedbd438dd
      path:hsa05226.kgml: 8c172dcd06ccee159ee64da227900dc516b6336b48cf6b2179153c6ed6ebc44f
      path:hsa05230.kgml: 044bde862a36eaf1b2b9b9e06e2f07dd08c348ebc9085acedf17ff9a33cb3562
      path:hsa05231.kgml: 63b4536182cae1b48a4248e0d97990efa60712f7dc37113d1b6b6f47586ede42
      path:hsa05310.kgml: d4c1e3c6d9f1a66ab5e92739c71aa1a483768ce9061337627ef547ea1830432f
      path:hsa05320.kgml: 4d3e6e875226b5a884975b82f5ba1fd3d226b625ada5440658b256ba86d2b335
      path:hsa05321.kgml: 67dfe7517c2a3c5fceb100c7b23fb56ec041640dc09323ba8ce216fef69514c9
      path:hsa05322.kgml: 635ae64238fe5eadd2ac77e5fa87893712b798e636bf3690bd16c0af7ef4435d
      path:hsa05323.kgml: bce0b52e96d7f539677289ef0c8e31fa858925455c67aac1b34f06fadf0ab9c1
      path:hsa05330.kgml: 364c574802cd711bbc485aa4fbdb25e835c230eb2c65311a6ea55933a006fe6f
      path:hsa05332.kgml: b05561baf8fd0e5b89ca547074fb3e30260dd877f048faf69cccfad3248a6c74
      path:hsa05340.kgml: b540a5fdd44457606330837dafe6f07fc9d33ddcb9ea179fde38a46fba39728b
      path:hsa05410.kgml: 10717f3e39d09b07b13f9e9ebe4181588e2f4e5a3edc92b04d5eab3e8524d225
      path:hsa05412.kgml: f410b344b1dbf07f5516a549e24218518a07c2e6021a5af813df91215ae6fb92
      path:hsa05414.kgml: 616de4d73f4a1f8ecaf882bfe7d7511a9433fa98408d9f4107983ffd893f079f
      path:hsa05416.kgml: d9937521bf369f04a9ac612bf4ea3926ff1ee654fa71b884d7dff472cbeb7fec
      path:hsa05418.kgml: 09a7dd439d0cd2dad639829cfba1df570d23d7085df371556a169e8b008d4003
