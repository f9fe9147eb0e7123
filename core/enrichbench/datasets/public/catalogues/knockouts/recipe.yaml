# Knock-outs of 34 mouse genes. As in Nguyen 2019, the true sets are the KEGG pathways with the gene.
organism: mmu
keys:
  replicates: 9
  note: >-
    In knockouts, ten experiments have the genes and groups of H. Ai's PathwayKO; those of the other
    24 are model-labelled, from the samples' descriptions. The gene's own transcript clearly falls
    in only half of them, and rises for Phospho1, Thbs1 and Ikbke. Its row is kept, which favours
    small true sets. GSE35160 is a transgene, several knock-outs are confined to one tissue, and
    most tissues are metabolic. Another matrix of D2H2 has mislabelled columns, so these may too.
    Only 155 pathways have a diagram: use knockouts-kgml to compare topology methods with others.
sets:
  kegg:
    source: kegg
    file: mmu_kegg_genes.rda
    node: mmu_kegg_genes
    ids: [NCBI mouse]
    titles: {source: kegg, file: mmu_kegg_descriptions.rda, node: mmu_kegg_descriptions}
topology: {source: kgml}
networks:
  string: {source: string, node: mmu_string_adj_list, ids: [NCBI mouse]}
maps:
  NCBI mouse: {source: gene_info, columns: [Symbol, GeneID], where: {'#tax_id': ['10090']}}
matrices:
  PathwayKO: {source: PathwayKO, file: '*/{id}_RMA_PREP.RData', node: rmaData/eset/assayData/exprs}
  GSE101537: {source: D2H2, file: '*/GSE101537_*', ids: [NCBI mouse], scale: counts, least_total: 10}
  GSE10849: {source: D2H2, file: '*/GSE10849_*', ids: [NCBI mouse], scale: linear, normalise: dataset}
  GSE125637: {source: D2H2, file: '*/GSE125637_*', ids: [NCBI mouse]}
  GSE128361: {source: D2H2, file: '*/GSE128361_*', ids: [NCBI mouse], scale: counts, least_total: 10}
  GSE129020: {source: D2H2, file: '*/GSE129020_*', ids: [NCBI mouse], scale: counts, least_total: 10}
  GSE129369: {source: D2H2, file: '*/GSE129369_*', ids: [NCBI mouse], scale: counts, least_total: 10}
  GSE138782: {source: D2H2, file: '*/GSE138782_*', ids: [NCBI mouse], scale: counts, least_total: 10}
  GSE140678: {source: D2H2, file: '*/GSE140678_*', ids: [NCBI mouse], scale: counts, least_total: 10}
  GSE145202: {source: D2H2, file: '*/GSE145202_*', ids: [NCBI mouse], scale: counts, least_total: 10}
  GSE155973: {source: D2H2, file: '*/GSE155973_*', ids: [NCBI mouse], scale: counts, least_total: 10}
  GSE16048: {source: D2H2, file: '*/GSE16048_*', ids: [NCBI mouse]}
  GSE162037: {source: D2H2, file: '*/GSE162037_*', ids: [NCBI mouse], scale: counts, least_total: 10}
  GSE20165: {source: D2H2, file: '*/GSE20165_*', ids: [NCBI mouse], scale: linear, normalise: dataset}
  GSE29048: {source: D2H2, file: '*/GSE29048_*', ids: [NCBI mouse]}
  GSE46515: {source: D2H2, file: '*/GSE46515_*', ids: [NCBI mouse]}
  GSE51108: {source: D2H2, file: '*/GSE51108_*', ids: [NCBI mouse]}
  GSE73131: {source: D2H2, file: '*/GSE73131_*', ids: [NCBI mouse]}
  GSE79164: {source: D2H2, file: '*/GSE79164_*', ids: [NCBI mouse]}
  GSE84759: {source: D2H2, file: '*/GSE84759_*', ids: [NCBI mouse], scale: counts, least_total: 10}
  GSE89035: {source: D2H2, file: '*/GSE89035_*', ids: [NCBI mouse], scale: counts, least_total: 10}
  GSE90531: {source: D2H2, file: '*/GSE90531_*', ids: [NCBI mouse], scale: counts, least_total: 10}
  GSE95283: {source: D2H2, file: '*/GSE95283_*', ids: [NCBI mouse], scale: linear, normalise: dataset}
  GSE124621: {source: D2H2, file: '*/GSE124621_*', ids: [NCBI mouse], scale: counts, least_total: 10}
sources:
  PathwayKO:
    credit: the depositors of each GEO series; normalised and labelled by H. Ai (PathwayKO)
    terms: CC BY-NC-ND 4.0
    address: https://raw.githubusercontent.com/allenaigit/pathwayko/894f5845cc1ce24d38fc64a8b51af5a389e55d21/inst/extdata/geodata
    files:
      GSE146756_preprocess_output/GSE146756_Stk11_RMA_PREP.RData: c6f152cc2063b22fa3eb6436afd81b0ff8a3b037a3bcf43dc387c2b949092b11
      GSE22873_preprocess_output/GSE22873_Myd88_RMA_PREP.RData: 341d1fd13c987f0dcaa4059d3298c3e0446e62aaa1207c2c280e0415623e1dd3
      GSE35160_preprocess_output/GSE35160_Nfe2l2_RMA_PREP.RData: 24699f668a8655cc0c2bddf99dcae0f78426089b7fcf3122e1a097fab1ca1017
      GSE39864_preprocess_output/GSE39864_Gata3_RMA_PREP.RData: cb1313b845b60025ecc5924174961bd3e6b7f849a29fd184e9b93f2bf4ac014c
      GSE411_400_preprocess_output/GSE411_400_Socs3_RMA_PREP.RData: 7ebd36b4cd3b682f2cfb33f3533c7ffb680960f8c9f5af186ee1fc8a46ca09cc
      GSE6837_preprocess_output/GSE6837_Ikbke_RMA_PREP.RData: 6bf29271fd7526b8f68bee2cffb88cb361bf5c9c1092be0c905e6751ab43fb3a
      GSE70302_preprocess_output/GSE70302_Il1a_RMA_PREP.RData: b389af6bd34737c2aee491e2042c870ae33fa77e12f8121ee8156aafb5e3c73d
      GSE8969_preprocess_output/GSE8969_Keap1_RMA_PREP.RData: c4634a256b79b29a9149c288de63e6ffdc2f26939507f99315b627a18c91fd3a
      GSE9037_preprocess_output/GSE9037_Irak4_RMA_PREP.RData: d8f2a1cd0d9df21e24d044f5f9a57195cc7727f29034578c14de0eef02b70f2b
      GSE95806_preprocess_output/GSE95806_Trp53_RMA_PREP.RData: 6085695b7f592e0e23babba7456d2d97e7681e8bb80af6315a453eae674fc9f2
  # Later commits of D2H2 no longer have the matrices.
  D2H2:
    credit: the depositors of each GEO series, in the Ma'ayan laboratory's D2H2
    terms: none stated at this commit; CC BY-NC-SA 4.0 later
    address: https://raw.githubusercontent.com/MaayanLab/D2H2-site/3f4b6925d14bdad357d13368ffd3bd3da8464cbb/app/static/data/mouse
    files:
      GSE101537/GSE101537_Expression.txt: 451c81d40c9cbced512d80c5cf6e9bf5288df7749dc92930ade990fc06f98f4b
      GSE10849/GSE10849_Expression.txt: b9e05068d6fcb29b436bbbe2634f00308ce1554cd8a35034c89947fe5bb7699c
      GSE125637/GSE125637_Expression.txt: b90b830e9d909fac6c9ba72ef16e2803c68602f1f4caf20a73780b8f2ab1e408
      GSE128361/GSE128361_Expression.txt: c23707e1c11468205c246dfeb787d75cf1af345c928fa0144caa7cc85fd2d655
      GSE129020/GSE129020_Expression.txt: 6dc32a684ec7aef0b2dd7beb787740c17cb3eda1282518c08d8df8edf79bdadf
      GSE129369/GSE129369_Expression.txt: 9e59bf0e02bf445296fbb27f831809dd05ffcabf22b4d07c87a4d71c3b4215b7
      GSE138782/GSE138782_Expression.txt: 2624a2c1eedb6cdafd3a1e92b3f4304592b47a73cf37313f0f5e76f61b842018
      GSE140678/GSE140678_Expression.txt: 2deb241285511a874fba9f3e630d90a50558db17ec600e34822918aa11a01212
      GSE145202/GSE145202_Expression.txt: cab36fa1d72171edb37e7dc5116f83ecb8ddc840ad24b276dc0a3119760a3fa4
      GSE155973/GSE155973_Expression.txt: 09e38590796b82b26de777460c1b39005a6d8af3ee168fc9f8d5428990331260
      GSE16048/GSE16048_Expression.txt: 84261ac4b719d0bff3dc4abd6baa3a295430b9d2535a236b087a7a31561c140c
      GSE162037/GSE162037_Expression.txt: 563fca6539abdaa7c77355258b047cdd9d186719a7bb348caad70ce9ed74df2d
      GSE20165/GSE20165_Expression.txt: 1183b120eeeb0bbf35b3d9622d48d3a0151182759d9d929deed187565958413a
      GSE29048/GSE29048_Expression.txt: 19242cb7fa6e5bb03e49025eaa7ab8218a1c12a2c2a81b26c42fbc2d105690d3
      GSE46515/GSE46515_Expression.txt: c938606e9f3ae0d48918e451393230f4132aabaafcc39473613931e9792e5041
      GSE51108/GSE51108_Expression.txt: 8a54b3aeeb4bf69f3ab42cc56a9c4a31b8efc0ac2b7b64f3c3142fec92d0f36b
      GSE73131/GSE73131_Expression.txt: e6d60a0b02d8299ab0f0e920b3640c42a60803a5935cc897f351ac2c7ee4f394
      GSE79164/GSE79164_Expression.txt: e6e94dffa0bca354bdfa8b65fb20226b6c073e105bf318c6898ea6abbc617827
      GSE84759/GSE84759_Expression.txt: b0bdd1ce9ab7e62a45dc5a037f641a291ba9795ee7d3af6fe44a6eaf89902b0a
      GSE89035/GSE89035_Expression.txt: 9d654ef7858068620585b2515c060abf1c46862346930a75711f42c8bfdd6cd4
      GSE90531/GSE90531_Expression.txt: d6869af24521395b2dc2a00b83dce5df034c0a33e2dd60b8dd2a78bd48eae502
      GSE95283/GSE95283_Expression.txt: 1032eb75b8b713c1acda5abae43b6dceaf2fdb7bcef57819a83f2112e180ddef
      GSE124621/GSE124621_Expression.txt: a0626786be9567aef2e5e952eaa82efe8823efb9f00d0862356cc57825a267ab
  gene_info:
    credit: NCBI's mouse genes of March 2023; the copy of Y. Zhang
    terms: public domain
    address: https://raw.githubusercontent.com/yjzhang/kg_feature_engineering/de12760d2b479a80c26c45af262ca48f4bfebfe6
    files:
      Mus_musculus.gene_info.gz: d504558ac55a92d072b5e0f73f1ef697aa05bb090d2a1884487ac73075033ca6
  kegg:
    credit: KEGG of December 2022, in pathfindR.data 1.1.3
    terms: KEGG is for academic use only (https://www.kegg.jp/kegg/legal.html)
    address: https://raw.githubusercontent.com/cran/pathfindR.data/e955ab58bafa5f32aa619b969a95e827b86a1315/data
    files:
      mmu_kegg_genes.rda: bf8399a413b2cfe0e9ed315b7cee1b54f67400770ea54aa39411aafa35d29a2c
      mmu_kegg_descriptions.rda: 9f2ba5e5c0b3427e7cf5631351a646684ee153f2f98a3ce2abe8ca003c593956
  string:
    credit: STRING 11.5 at a score of 800, in pathfindR.data 1.1.2
    terms: CC BY 4.0
    address: https://raw.githubusercontent.com/cran/pathfindR.data/07d9da71df121966796803faee6e404d9471ba7d/R
    files:
      sysdata.rda: 75866c9ad720b58092b0ac3dc4b9539ee661460b9fb9ab3ed7faef7aa890129f
  kgml:
    credit: KEGG's diagrams of November 2017, in M. Hidalgo's hpAnnot
    terms: KEGG is for academic use only (https://www.kegg.jp/kegg/legal.html)
    address: https://raw.githubusercontent.com/martahidalgo/hpAnnot/b6ed22a14a83056f49d6e5f13cd68e14e0fa71c6/private/pathways/mmu/kgml
    files:
      mmu03320.xml: a61750d105ea46a1d5e42174c59c70872980343e0e66b13a6cedd6f6a682f028
      mmu03460.xml: 43b59dea8d5c4594947a27cffb4a7ccf987af42272f2e7606f57c446741612eb
      mmu04010.xml: 24a3d01af9f7e426f513f0a032c8fca14ca9845870ca2e4f788ff094dc68ee47
      mmu04012.xml: 8d35a5ce76ce90605413dfa32dc89bdf33312a5df7d0ba9fac7f0cafd00707e8
      mmu04014.xml: 0f71fda47edc4eb60a62acacb6c6092d77f9eb38586c8b05cfa3f97a9aa30ca2
      mmu04015.xml: dc19c7f9201fec11b313d2e2f4259f291fbf0ec90a18d2b30af7e05a912d773a
      mmu04020.xml: 5aff441a0e947b9738d5a1b17fbb1ac94fbc0ae41c81ba1bd62b639c5ed034a7
      mmu04022.xml: c21fd4519397729f8680e64e8c863f081067b08180be21f5ca38a78aa1e57a46
      mmu04024.xml: 16f5105032c5a97447bbec8f84a316d0684b9a15b94a04378c8008b5770d05b3
      mmu04062.xml: 72c7cc09217c2899f95da268d6ad7aa2f4f8c6dbe440d07283f39febcda60be8
      mmu04064.xml: b9251bc8e2f06d364660d75ecee7668a06476f487e819279a26b47bc71672739
      mmu04066.xml: b500c1f0a422945a7817487da1080f9c31497ebe36efec05f66f6124c17590a7
      mmu04068.xml: 0e0d81fc17e732e16e2b83bae035607857f33407c89b9ebaa5ddf0f1cdc19d9a
      mmu04071.xml: 740c0620e042a472dad2af2605a8d9dbbd23d71a5a4d7732a74c398a2ca36204
      mmu04072.xml: e16107eec00edf3d805ca671a824a50346983e46612fc9c13879095ffae91079
      mmu04110.xml: 83e9df9b5f8a39e928a98f51ddf0ca17ba46c9ddc1dd61bbc9c4b501cac43e92
      mmu04114.xml: ab0f91b134ae829a8955211345582d6fb7a92eff327ebd10ee2a63cd62384cf6
      mmu04115.xml: 48d6f201bfbca7df79dda6be4683ba0b37be6246f36984cc1a704ddf210810ad
      mmu04150.xml: 83ff5209f10b58d37a9a1e0874a7b2a06805acd045abf57b9802b4dac703ef1b
      mmu04151.xml: ee1ad28e6f9945993860479be322026ed2cf0b878076d22470c04381709f5904
      mmu04152.xml: ac3073762e23d42acf625376ea72f36ae7c8c49a493fd6b040312ca4972c6380
      mmu04210.xml: 280e362e3d51210e343d02d017318269813b4afc73f96f0a46197e0db1dd52f5
      mmu04211.xml: d9ce133fe748a03ccd77c5ad68ede1979466e67530a23ce30acaa04800924e84
      mmu04213.xml: be95a11cbfc39ff742cb21c94d6e4bccadbb6a51db9a9e5b1e37a659c46c57c8
      mmu04261.xml: 19ca8dda48951afe680bab8c0e98993cbc6fe7522da9e0b941ea329d46fb02fa
      mmu04270.xml: 84074b55d685ae7c5170bb842cd33bb173b9eee41083315ff426da6973a4baaa
      mmu04310.xml: c77dd7f528745aca85d395d2cf31db138cdaa11464b716fe022e15c9dbe29b8a
      mmu04330.xml: c207fb079c543d5fb948881ef0e075a77dd4a90ca745262b7d9adb53d3f3f193
      mmu04340.xml: 4e0fe9bb9e5b27fafd9d0b642e363db52574879996e2e9fc6ebd2a0949479877
      mmu04350.xml: 176247af4964753a3b57d82619a0a086bf2b1b34238479587b14aa2c04632dc6
      mmu04360.xml: f7af523fcd037b643c6151c2d739d9acd3fca6f6eb1413976323942f0247b139
      mmu04370.xml: 69c590226c68403882fb6e9730c9cde8a773ceaf0b66b0d539bf25148a7c4489
      mmu04380.xml: 0d182bf8b5916d682410c8c4facaf1c1795e558a011f79ce982ea4e5dc55ccf4
      mmu04390.xml: fc44a0254f2cef243d432f78e64ec05e2acc1ce0ca67f03d8c1ab220a25532f9
      mmu04510.xml: 690a2cdf08b13f20d620b084f53b0ce2cdc299ca6888af1cc36df84385207d93
      mmu04520.xml: 6a10a200350a1d5e341d2f0b59ea46896a073ff3622310217c1d15164937327a
      mmu04540.xml: 2815a96ad8df957087082a77cbe3a22b8532ee1cc0ae5fe19406642569156b0b
      mmu04550.xml: 4f220abbe7532f70ecc9d1bd178ac45797b76d6045ae50cd592a9106ad363d7d
      mmu04610.xml: 7092da9d0f2d9f150d799ecf401e62b1d2ef3b5a6e4daac7e513f5f18525768b
      mmu04611.xml: 6019d7c44beed4cfc1aad5edf50c2eb3e7ad1384e823ecfadcef3c335689687b
      mmu04612.xml: 5014b489a25b6293db4be28eb502f3396c11a7a8c599262b3698d0451475f038
      mmu04620.xml: f9cd3c2f695397439123b3ea1ac6d2ad9a85f77be4a37424f72999346b53fc41
      mmu04621.xml: e6531bfadabba7fa93e961b5752bcad1d1e692245a604c6ce28fe2cbba200f5b
      mmu04622.xml: 64779dcf501b3230c8239a03f033098bc8331fb6c3e1e98cffde8cbf5cb7523f
      mmu04623.xml: 11bb430a217aa2a585fbbc14ce361fe7d325d0a9125e756bfa64c6154e519a84
      mmu04630.xml: d6f2bc852a36be9e247a9cf9c84d42aa259ee09fbe63059f82f681330068d2a8
      mmu04650.xml: f115704e213a8498ac7f7b25b7cc06e067552a61b96b9d6d5fe0f11b63378878
      mmu04660.xml: 359a4dd8e0ddba408d504d8d97ca8a018d6a6a709c7485e902058a68cd98c0cf
      mmu04662.xml: 318c6014149735c4e71a7b5f6fdfd61b3c4647126f808080d20d9103bcbd5e37
      mmu04664.xml: 5d73b238ca2bcd1dcd37c36281c27c07847266dcfb476e466b53a038f00be382
      mmu04666.xml: 4e5ab52d538527f4e21c61925d60d99e3510e206c6162760e2f23eece04a4edf
      mmu04668.xml: a153e78c97898965ddc52bf284200bf4f6341dee1aceca4bd24f1263097457fb
      mmu04670.xml: 71df0114ff4ff9720f4cc0744866842a77bdcfeb11223a8fe8c8467df173c9e3
      mmu04710.xml: 901d4ba45cc9bc9bfd9822148a23df0b7154e59ae3555222a761bbf05bc5c1f2
      mmu04713.xml: d3f31d2d42c409aac0c789fdb4c216b06bc1a058c8ea77cfc7b8395a86cce60e
      mmu04720.xml: c5ff3900eabfc5a9a2be079f372095b4762fd9009fbd3002809da90de0fdcb3a
      mmu04722.xml: c87e404d684bcd872315456ec092c9afbccf46c456b3cf70103acb7a41b2212a
      mmu04723.xml: 2210d34cfc1ae62d0b5fa560e7b00612203987f0ff18aa80648d129d10eeaa5d
      mmu04724.xml: c7c2722318277b44d220f6f69ed90f85d96f3f17760724fe341f357b87fb72a2
      mmu04725.xml: 129c2b58738af9732f651c38828300b28570be896db1a9957daf989276c368e6
      mmu04726.xml: 099ccc224e3762737d20a4529ab329ebbf7c933c73a58d0ffe5d56345a8c2a72
      mmu04727.xml: 5d51e706255b7c9a264e27c29dd983a38e0831f93381713a30c90818c83f4e46
      mmu04728.xml: 702f414491d4559f5a736976949531a0dd6acc2a36a200a324a97ce0d0a38df0
      mmu04730.xml: e03fc7bb83df3ae00a6d009d66a287088fc56d515f1d4e77c25847e099da55a5
      mmu04740.xml: 95ee24413eaa650d65452cbca7ca7b01a1424c6d27c14349673fc078e343c824
      mmu04742.xml: 0e763867b54aa397088118cb08dcb316065c0c0dd37f3f0b4e3d954bf97a133f
      mmu04750.xml: 5e394ae5555982100100a7b4cd5282cbb9cd192fdb80923c27e948f916fe52fb
      mmu04810.xml: bf2dae432f8503a33f12dc7fdcf0872aab63474ef43062cfdd5f72f36bc5d1bb
      mmu04910.xml: dc9a816129c731379d0a2c102fd7624e3c7c2f925d15d4ffc5b8c308a5dce3b8
      mmu04911.xml: 322e07e02554fa0c8521c592a763aff3ffe896c307b6b942b4a05bba0cd7548a
      mmu04912.xml: 4afd8619e53d4b77f93d07684c82d6ccbfbbefe01fc3c245d7db14f75ef5d117
      mmu04913.xml: a30d9012d1c3eaaec862688aa1cb0cb106deb5c3a0b08db224025ff0c5a412ca
      mmu04914.xml: 3d5c574152483a9e11c90246a1f9649b744584a809928664e41f987ce77f855c
      mmu04915.xml: d1dcb69bdfa9bcb55e77e2cbfc28a8c0d30d7c502bfbe38e41875b518bf12c36
      mmu04916.xml: 8d88c2b5d05fcbf9f46092d85a5858c45f3ddaf2ef7ee3fb0c7fa39fc6753c95
      mmu04917.xml: fcd5050b22b5d4149766684466105481339da21a543dce414cb8849101d484dc
      mmu04918.xml: 60d4846960f9a5f3d314dd1e7fc3d0e0dc90499923ed704c8e27a5d11665a452
      mmu04919.xml: f6ff7129ea3ed1466041fd813cc87057e00c119329d836266c0e3f47622e52f7
      mmu04920.xml: e5e6a30d30ca13ddcf5b01fb4705d2c9dbb10fb36da9829995e886d8326178c7
      mmu04921.xml: 369897fb7727de7beed8b2dce0f949c071f824e1650c436f980c0b0eaefc654d
      mmu04922.xml: 7ebb10fca3461bfcab033211faecae75e0ba615642b1a2c8f6a4365b47dcbe69
      mmu04923.xml: 5b0f215e07d437d4dde8ce0bad3ddb4ba312fd1a950241ac4b76d6c01e132e32
      mmu04924.xml: 5062be38a8acf5456786b21e645606f3c70ba4f71a071263a2de2bd77929184d
      mmu04925.xml: 758b6b1a8c19d6a23e6a2e6957e977aca2bb9479010bd0a56529b01b101402f9
      mmu04930.xml: 9ef37234919a1d11af1487f9319ecfc3c79a4ff719062bac3144894a813bbc40
      mmu04931.xml: 2ee2f254ead7ae22cddb3c4d3224e642a8d0b651a91bddb4521a04475f1e763c
      mmu04932.xml: 250b5dc748adcab3b8a87dd1c074b40135e8912263823afd4950ace3280e3597
      mmu04933.xml: 8bb3559d15c1d9659c3e97c8621863e756ea5acbc341a495dec1546b84a7e1b9
      mmu04950.xml: 694a2b92d941e5fe615c9ca0a7eaacfbfd0e5020a28c09f041ebf1bd5222adc6
      mmu04960.xml: a56287e02f5e3eff2f6ab915793b94f9e7901ab8dfb080e2d5529e3892ce06e0
      mmu04961.xml: fd2891ac85ef43cbe3b693a0dcb54aa611622a96ea97062073e9d83a3e08980d
      mmu04962.xml: 8f4c34fe745218b6da8f095a7cce681338e169e10fafea15a6d7c59b68309a92
      mmu04970.xml: 62dfffced42cb4f773528ab967b891682e59a0a0627301a97f51fa72fd42c545
      mmu04971.xml: faab1ac39300aa35c1747bec2e6c9e3d7e42954a09b7ea9470650ad7b3047cc2
      mmu04972.xml: 84308785c29763c35574030b2f0d5a0b365f4f3f6f95c3357e2cd6ee3ec793da
      mmu04973.xml: f06c4b66c1ef13f9be50eeba4f274d95563fa0b3026802c65567b8bea258e9bb
      mmu04976.xml: 7b70bb7a5a72d106c047b5741aefbb8c6f1b57007e0420ec4ed4f568caa9f899
      mmu05010.xml: 5a4638eaf745667cd81176f254223056b1802704583c10f7880308191c763840
      mmu05012.xml: fc90d9c12df51a04b2fd230c3aa9d3c9a7ed842808b42f2a2e738a90031a0382
      mmu05014.xml: 8448fa6cf9b5f80b8f40c0753ab262dd2a55bab2c4ba156cb2c8246ce363732b
      mmu05016.xml: 7dd8569c523027c69d36553291b5a9a5c7d143f3c5621a44061de486c2a4305b
      mmu05020.xml: 4f1247e10f6abe9a1a455ad553192f23fddf496a1d3e72275022c9589aee0afb
      mmu05030.xml: 05f717eefaf2244a1b33ae5204c934892aeb244da6296e2524cabf3badaa7535
      mmu05031.xml: b740b56ab8bd50d71bf6abb79743a36b47c4767d529b17d9808c0ab42ab68a21
      mmu05032.xml: 22fa994eceb759aa35e4b07798720d032feee439ca65db030c0c2d0ed3a4883f
      mmu05034.xml: 49608470ba0f35f99f02920e2a63cda00af3b6afd402c578754700196fbf18ab
      mmu05100.xml: 4071f4b451d90f4104fbc6bed37a2182f6add7ad846744a608cfea1d36b9ab65
      mmu05132.xml: b693068aa9ef8e66e69bbd66c546f3b665308d0d25e1fa1b3e18685643702f53
      mmu05133.xml: a9e4b039fa5dfd9acfd7b5ed0bccfe4789e636b50cc7deff5f4503fc112ac5ed
      mmu05134.xml: 21507fcbaf7973b0f024345e91112254885d6a4a2b946aca5a6afa29906f3d1f
      mmu05140.xml: aa977b15f20de27dcd9d2b41822e2db4fa0fc8c0f488a248f6badde855756ab4
      mmu05142.xml: 374803af42c8d624ed3d8a8ab49bc4d40718c2d7a8088d1e4ec310503e208a27
      mmu05145.xml: 74a9ee48e1d2e6a9a643ccc77434adedb459dec3391beb73240cd9e33b3ac349
      mmu05150.xml: 357318b58afa13cd950dda93a511c766d4b9ab042c30838ab6fa8037c74d1060
      mmu05152.xml: 521e36c75ccdfda069dead8189782ffc0c1c22c3b469fe9ad0afc3fe6e7a1b07
      mmu05160.xml: d349f5fe48460f7527bb4cb6d54832278390e52ffae1efd45e66aa3bd1135829
      mmu05161.xml: 305d35235e712740c9b701d5fbb611fbd17d4037bbbdb5e8dbad5f7056b3b1d0
      mmu05162.xml: 4958deea9a56d26b030a4819153c24bf84877e8c010eb6885ac5272dd210c16e
      mmu05164.xml: 7ebdc92d8d51b855ee620797c11b2ae016d19bf53239cb8855e3f03354f30adc
      mmu05166.xml: 72318406bbdb29ffc4b3b7261e8a5dd7f67631485b9cbc5def51c2d0f6f7078b
      mmu05168.xml: 3db29aa5df6a6c0ec275d5176ab87f0c78f9125d67a8ee57855d244e11843860
      mmu05169.xml: 245e566a6606f3022d40e67d4289a2236ebb6234113b2530f5e3eeab40c97bfb
      mmu05200.xml: 1cb671727f183aba8579c1cda79518c8bcf763fef3f40a45cc652555f215d31a
      mmu05205.xml: 56613e03d264d1804efbd9922cdfc0e338ca156eb7020d8c913663d4dd1a77d5
      mmu05210.xml: 647be2fcf6c41a01c5b3142bc80d74ebc09533fb106c8a78ddbcbcd6477f6d6f
      mmu05211.xml: 02c6380ed549abe79dcd89872b735a7feec545ff0a0ef4779832489a6d9d066f
      mmu05212.xml: 98509ca2115fe2b0ae9a5e1c8c6065614e964918207403009a5a781fbb349c29
      mmu05213.xml: 268eeca65613fa1c86b451c341574b100c660e55a3f241825705c49aaa3d7f70
      mmu05214.xml: de514d9be25f3d667451eb30b6c577f258e70b2886027e1ac0812da048842ef6
      mmu05215.xml: 5787f0afce4e22b4fbb6d6c07824e88fca8611e9026a674243903b950f2137aa
      mmu05216.xml: 57a1c808fc1c85aa9c943d35e81ccd904d75946d7eb746bbbc85b57eed625b82
      mmu05217.xml: 57338993522a77d2119489b43703cc8177c314a72cd9e61bff67955299917f66
      mmu05218.xml: bcf32b14c2daacbfe6045e7d351e35ce3746889166005587fe49f7130a6ec9d7
      mmu05219.xml: be8756d81b076339eac58ec277b0b4fbf0a5229d26d2dc45a9a2efbe2eb2b8ff
      mmu05220.xml: 7f58041d8c1f852f53b7bdca0d8e6b5e775273fc4c40cb728df6075fcf9a40b6
      mmu05221.xml: 5d357710424446e8ec27444eae0c40dbadb52ea85a57a245c02aa78ffe5ee701
      mmu05222.xml: b15bdaf2fa225b9d69eb3c58372cc6e1f7bd4ac92decc3deb5e301cf8b5d00d8
      mmu05223.xml: 07889ee97aacdff1f0267572845f8736e8a54eda7f14d6f0068c157a419f20a7
      mmu05230.xml: 771073e7d07fbb8a1b082ec9dfe3823e0ec08f98390fea2290fe7fc6113f701b
      mmu05231.xml: c09a50d3219e1fbc4ae1df87d7ea8601edea298319d19a3e2aa74a22a2147351
      mmu05321.xml: f42b660486327497b2b631eae78eadfa622f921eb28f1838b9760a165b732ea1
      removed/mmu04070.xml: f25bb43718c7eca61f0b3e914b97c5a0c765b99c51b22f2fc67d8131807b342e
      removed/mmu04140.xml: 7d54104cf1e25acc13d41517768b6a64175e14b0e37c20f738ec2ae142f909a1
      removed/mmu04320.xml: e7592b44c73c2ebe5669aa7dfd0cc3f1514024d73d15cf1c4541075cc975d30c
      removed/mmu04530.xml: e9d659e8c9281a6f4ee8f0bc89cfe05546132832411a4c441baa04f76416350f
      removed/mmu04614.xml: 0378ddb8bc922fbec1388c7f67f8c574d1a30ef203cd94c711151e69c876f069
      removed/mmu04744.xml: 210f6875ac5595768c03b28b65596e6c37f8a838cf6b247da4a4ea37be0309b4
      removed/mmu04964.xml: 8033e1c3f23c68f6b6f448aaa9aa4e626c8678ce34b754979dacce922b422524
      removed/mmu04966.xml: 7fc47028c32a908b73997b0cec1767ccc1206c8ae39e42ea1fe88910b3c636df
      removed/mmu04974.xml: c83c2e1ac9210676ca7f66032fe4fd9aa4c20f4acad765223ebf10eb7879957c
      removed/mmu04975.xml: 7ace8bce0d3b9c1362f69bdb96f014e8890cf308da8c54c1fbc1e64d75fdbd2a
      removed/mmu04977.xml: 965cefa74a359276c7f974e2cb07de906589f8511cbb896dce734f7905610b7a
      removed/mmu04978.xml: 57c51cb62d794a05e77a9f8cb09232681732bcdfdf85ef2c52fc867efa86bc5e
      removed/mmu05033.xml: 58d9ebfaa6cf666f588cddb395c850868d9d3282613f411702863613b2a2f094
      removed/mmu05202.xml: cd7441304759e93248ac2db182f9e3b9d369b743841ad5f08ad869f2852b196d
