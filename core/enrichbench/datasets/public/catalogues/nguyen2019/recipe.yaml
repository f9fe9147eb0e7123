# The 75 human datasets of Nguyen 2019, with its authors' matrices and labels. KEGG is the current one.
sets:
  kegg: {resource: kegg}
topology: {resource: kegg}
truth:
- related
networks:
  string: {resource: string}
maps:
  hgu133a: {source: humanid, file: hgu133a_id.rda, node: hgu133a_id, columns: [probe_id, gene_id]}
  hgu133a2: {source: humanid, file: hgu133a_id.rda, node: hgu133a_id, columns: [probe_id, gene_id]}
  hgu133plus2: {source: humanid, file: hgu133plus2_id.rda, node: hgu133plus2_id, columns: [probe_id, gene_id]}
  hgfocus: {source: humanid, file: hgu133plus2_id.rda, node: hgu133plus2_id, columns: [probe_id, gene_id]}
  hgu95av2: {source: humanid, file: hgu95av2_id.rda, node: hgu95av2_id, columns: [probe_id, gene_id]}
  hgu95a: {source: pathprint, node: chipframe/GPL91/ann, columns: [ID, EntrezID]}
  hugene10sttranscriptcluster: {source: pathprint, node: chipframe/GPL6244/ann, columns: [ID, EntrezID]}
  hugene10stprobeset: {source: pathprint, node: chipframe/GPL6244/ann, columns: [ID, EntrezID]}
  hu6800: {platform: GPL80}
matrices:
  authors: {source: Nguyen, file: '{id}/{id}.RData', node: 'data_{id}', array: 'annotation_{id}', groups: 'group_{id}',
    decimals: 4}
sources:
  humanid:
    credit: Bioconductor's probe annotations, in J. Zeng's humanid
    terms: MIT
    address: https://raw.githubusercontent.com/jmzeng1314/humanid/c1ab0347d89c3d156ce629a34be74eb4705e7059/data
    files:
      hgu133a_id.rda: b1e021d4e7c26108eec7ae278cdfd183b42d77fa055f7eaf87fe91dd5f91e142
      hgu133plus2_id.rda: 38e7c55f11fcc1d38c3dea1ca7e502690814221435f7a12060aaa73cbe68989d
      hgu95av2_id.rda: 00f1eed9fc856995f1e631a3b41c48be1c380b53802e66bb6a3652ca34ff29c4
  pathprint:
    credit: probe annotations in pathprint (Altschuler 2013)
    terms: GPL
    address: https://raw.githubusercontent.com/bioc/pathprint/2149ec37c522c082a70a54e9b0b76f3bab536d1a/data
    files:
      chipframe.rda: 4510978a82614699adfe189c053588b4bb92008b322685bfa0e4a375d16118b3
  Nguyen:
    credit: GEO series, as normalised and labelled by Nguyen et al. 2019
    terms: none stated
    address: https://raw.githubusercontent.com/2waybene/pathwayReview/4f14f5ba64034970ab3277c0b7ffaf977141394d/reviewDatasets
    files:
      GSE781/GSE781.RData: 8917805edc166c20661f65b07c6c09a3bf31166d14da8fbb08bcc0924a125303
      GSE14762/GSE14762.RData: git:155814f459d8facedd3021eef56b27273486f7bc
      GSE6357/GSE6357.RData: 75acf260689006af707e336c4647f01081e088f05f6681a14837fc9af12efbf6
      GSE6344/GSE6344.RData: efa9b0a65bc8eb4fb15b9809a8405fded1cbaf79c1e8da2fdb9181e4a8b6c65e
      GSE48352/GSE48352.RData: git:2207c99738c8a3698dafb0996dd010013e33fdc8
      GSE1297/GSE1297.RData: 882e17ee19f44f63df799c455724194d11308ced76a2de1ceb55d81c5c53113d
      GSE5281EC/GSE5281EC.RData: git:fba1bbc47cd5a0d3ee51a1b5fe8f9f3f5c42ea50
      GSE5281HIP/GSE5281HIP.RData: git:48b1d296fcc1e00a63000de3eaa6ad29241417ec
      GSE5281VCX/GSE5281VCX.RData: git:5343c232f6d89d6d522860cac3c0bd07e1b6d680
      GSE16759/GSE16759.RData: a3d93ab24556403dff4592a4058e364dd59b2ee8f6b40c941ecf05b8929bbadc
      GSE3467/GSE3467.RData: git:326907fed626c19761a91305d09be177db5f15c0
      GSE3678/GSE3678.RData: eefeabd35f6d5b63776493093d0940b1ed137a8a61bb2e5dfa06ed92058d1d7a
      GSE58545/GSE58545.RData: git:64307a8cd5811e673331f11665240eebb5075dda
      GSE85457/GSE85457.RData: cb8670fe31685f19776545c78692ef6d17b06c8f1aeac64b2a183fab70049bb2
      GSE58689/GSE58689.RData: git:aec10018483e06889c6c7d5617dcdb826542f9eb
      GSE3585/GSE3585.RData: a03c570cabff4e7e19cd57428b40ab6fa17ab25e9a2db796c8e5d453816254fc
      GSE33970/GSE33970.RData: git:010c7d3bd0013753a33666cb80d03ee825649141
      GSE29819/GSE29819.RData: git:3f5020b23798f07a16c0222f583b8f9ec50eed68
      GSE79962/GSE79962.RData: git:ae7eb3c68b4b88f69797b287a574974075d4c987
      GSE21610/GSE21610.RData: git:e5643e9524e08edaa7e6cdefca47533e893ab380
      GSE4107/GSE4107.RData: git:c1ceacff614f2869e6ada418ccfd1fbc3c20c144
      GSE8671/GSE8671.RData: git:97fa0017c018b4c8b6760c7175985ec4d47635d7
      GSE9348/GSE9348.RData: git:633275f57193c2df975cf9acc284e34022e4276e
      GSE23878/GSE23878.RData: git:748d1ee2bff24e3230f24400ea8f985807564902
      GSE4183/GSE4183.RData: git:010f1ec42699bd7e310e8e7592a65577aaedd4e5
      GSE6956C/GSE6956C.RData: git:00939d7614933457a6119cd1321d2d62257f9d88
      GSE6956AA/GSE6956AA.RData: git:d66214ab21815f53f4958c065719f7e2dc98d708
      GSE55945/GSE55945.RData: git:c53b4ef658454f0ba97f73a79065ac8a60a47f5e
      GSE26910/GSE26910.RData: git:0f3708d28ff42181d929864a09af84aee0d5ebe9
      GSE104749/GSE104749.RData: 61cacee859917da13ce5ba9a4a4561a81eb8cfa3ed61377549d31d418303753e
      GSE8762/GSE8762.RData: git:cefb05d1b1d7d6b950fd7e2f5a68d67455e71d17
      GSE24250/GSE24250.RData: 8b43c0674cc6d79ff23c06cdd9bcca749251972085414a2ea392dbe33471837d
      GSE73655/GSE73655.RData: git:b40af390c3c51f39f15cfd8d2fa99ff3a357694a
      GSE45516/GSE45516.RData: 17a9aa66b9e948ab7f5621379239d930e03055e928be54238a3923dab3f6b113
      GSE37517/GSE37517.RData: 12ff3e69dcd755dfea0fc991d0cb0370b4368eb4dd18cc46d716b3666af95627
      GSE9476/GSE9476.RData: git:89b6a94baf337ecc6f364e6d78fd9c256ae9705e
      GSE14924CD4/GSE14924CD4.RData: git:f6cd73c124d3a694716e72e8693579e42186bf71
      GSE14924CD8/GSE14924CD8.RData: git:00fe129bbf0811258f35aff5fef0ae62c1758b94
      GSE92778/GSE92778.RData: 43df91e4a71623e98361fa0aecd23f49c868d1463558f84b85577fea15239c2c
      GSE68172/GSE68172.RData: git:c07a5daa796d21567876081e8f3232c12548c54e
      GSE15471/GSE15471.RData: git:f0afcd5c989e000910bea0a26dd27d2009057f98
      GSE16515/GSE16515.RData: git:23325286b5e625aa7c70d8061b7d75ba3adf14ec
      GSE32676/GSE32676.RData: git:a0fff627e1a096dab4e5f0d0a645b27de28e4f0b
      GSE28735/GSE28735.RData: git:43aa980ab0182f7e733a4cc44e01e9765082b269
      GSE18670/GSE18670.RData: git:7a908b0d5ecbdb1e204ebe437d31f89ab25658bb
      GSE18842/GSE18842.RData: git:57dd6df3262d9ec9da56064c6f10846fce62d7b7
      GSE19188/GSE19188.RData: git:9b1640c7b628c5feedacadc1904c45ab2570ec37
      GSE19804/GSE19804.RData: git:22032e333a61b3709fc178fb0e31e752ed5f2bc4
      GSE50627/GSE50627.RData: dfa487677934046340986db490805def12f4ca3755a893b5d4cfacb528a84310
      GSE6044/GSE6044.RData: 3b25a6ee107f98bd7d3e398db02a1cfaa3e3c5d69a2abf527f006c72355a9d5e
      GSE19728/GSE19728.RData: git:c63bc5edc77770a811958f90b74fa0859327a039
      GSE21354/GSE21354.RData: git:a07a46fbc969052e98f717d1c222d961508959b3
      GSE50161/GSE50161.RData: git:a05dce635cf12c1d6c7887a0fff525a980c762fb
      GSE4290/GSE4290.RData: git:72e598e9b1721013b3034d7142e4f80aabaec4cc
      GSE44971/GSE44971.RData: git:3b6b097e32059f92a8f46ded13d998f8d90d877e
      GSE20153/GSE20153.RData: git:7f9f44dff0413b2ea2f61610257d15f97a78ddf7
      GSE20291/GSE20291.RData: git:0e4adb5a30c887b2610b9723c9fd59704c2207f4
      GSE20164/GSE20164.RData: c92eebed765acc9fc6b4a055fb71d8a9012e6f59b977aba6ab31581e8e7bddee
      GSE7621/GSE7621.RData: git:138b6b23b3068f62b1ab81e1cc7510ba10b56700
      GSE19587/GSE19587.RData: git:31230542f7b7c69c7329a18879c110217faf9b4b
      GSE19420/GSE19420.RData: git:3ae30f839449aea7d423946f8d762782a5e24861
      GSE39825/GSE39825.RData: 2cd8220e27a5c272ed2d2b246b19858e0a8b49b1c1e7ccb6a180e7431d9e2eb6
      GSE26887/GSE26887.RData: 21d1ebe0eeb62f9098410cb3c03099585f6473fec1e2a21395fddcf4de40651f
      GSE21340/GSE21340.RData: 3aa02b002cc9bf82dfe854bfdad70ddc2bb23b341978ea6d31a9c3f4056bf290
      GSE38642/GSE38642.RData: git:fdbbcb908c2b3ba41d927529074b449664d98f69
      GSE24739G0/GSE24739G0.RData: git:e62cdf4b032fc0bd611f460403da99c607c76d84
      GSE24739G1/GSE24739G1.RData: git:13d70c9f1febcf52bc384694e9924ed5ce7992db
      GSE33075/GSE33075.RData: git:214a369e9824fd6387d49ea537282c34493e3a96
      GSE24739/GSE24739.RData: git:06cea37d43c94681ef7434e7ff29b8e46b98b604
      GSE1418/GSE1418.RData: 33d9747b7cff3d6424bd0d988e60c6e6301e6a4467db73b6cbd090b325b5762f
      GSE7305/GSE7305.RData: git:fa7a89d5816973d6cee09cc0e57351612f22607c
      GSE63678/GSE63678.RData: c0550eee910ce6f2fcc5f95cc3d64d480dd520e615ff44b65530883355f56450
      GSE7803/GSE7803.RData: git:48fa54f4f53f6fa30968e71e994d738036edcda8
      GSE17025/GSE17025.RData: git:d23bf375f61a896c78f1e2110ea46cc81795d688
      GSE36389/GSE36389.RData: 50229a77b93ec47d23bbc1a68051cb19be3c6c8371c6fcc020a295dcc8300bda
