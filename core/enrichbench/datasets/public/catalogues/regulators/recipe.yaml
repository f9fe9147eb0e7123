# Lists of the genes that changed when a transcription factor was lowered or raised, or a drug given.
# A factor's target is its regulon, and the factor itself is left out of its list. Holland et al. 2020
# assigned the PROGENy pathways (drug_gene_pathway_association.csv of saezlab/ConservedFootprints).
# The drugs of one pathway count as one cause.
keys:
  replicates: 1
  note: >-
    The experiments of regulators were labelled by the contributors to CREEDS (Wang et al. 2016) and
    ChEA3 (Keenan et al. 2019), and their pathways by Holland et al. 2020. The labels are noisy: a
    factor is often in the list of the wrong direction, and heregulin is recorded as inhibiting
    EGFR. Lists were made by the characteristic direction, which favours highly expressed genes. The
    genes that were measured are unknown, so the background is those in two or more lists. p53 and
    Estrogen are 165 of the 277 PROGENy targets, and 14 of those 277 come from series that PROGENy
    was trained on; overlap with DoRothEA's evidence was not checked. A few series are also in
    knockouts or diseases.
sets:
  dorothea:
    source: dorothea
    node: dorothea_hs
    columns: [tf, target]
    where: {confidence: [A, B, C]}
    ids: [human symbol]
    titles: Regulon of {id}
  progeny: {bundled: progeny.tsv.gz}
networks:
  string: {bundled: string.tsv.gz}
maps:
  # The drug lists have each species' own symbols. Most of the rat's are also the mouse's.
  symbols: {first_of: [human symbol, mouse symbol]}
lists:
  ids: [symbols]
  files:
  - {source: factors, file: up_inact.gmt}
  - {source: factors, file: dn_inact.gmt}
  - {source: factors, file: up_act.gmt}
  - {source: factors, file: dn_act.gmt}
  - {source: drugs, id_field: 1}
targets:
  AHR: {dorothea: AHR}
  AR: {dorothea: AR}
  ARID3A: {dorothea: ARID3A}
  ATF2: {dorothea: ATF2}
  BACH2: {dorothea: BACH2}
  BATF: {dorothea: BATF}
  BCL11A: {dorothea: BCL11A}
  BCL6: {dorothea: BCL6}
  CDX2: {dorothea: CDX2}
  CEBPA: {dorothea: CEBPA}
  CEBPG: {dorothea: CEBPG}
  CLOCK: {dorothea: CLOCK}
  CREB1: {dorothea: CREB1}
  CREM: {dorothea: CREM}
  CTCF: {dorothea: CTCF}
  E2F1: {dorothea: E2F1}
  E2F4: {dorothea: E2F4}
  E2F6: {dorothea: E2F6}
  EGR1: {dorothea: EGR1}
  ELK1: {dorothea: ELK1}
  EOMES: {dorothea: EOMES}
  ESR1: {dorothea: ESR1, progeny: Estrogen}
  ESR2: {dorothea: ESR2, progeny: Estrogen}
  ESRRA: {dorothea: ESRRA}
  ETS2: {dorothea: ETS2}
  FOXA1: {dorothea: FOXA1}
  FOXL2: {dorothea: FOXL2}
  FOXM1: {dorothea: FOXM1}
  FOXO1: {dorothea: FOXO1}
  FOXO3: {dorothea: FOXO3}
  FOXP1: {dorothea: FOXP1}
  GATA1: {dorothea: GATA1}
  GATA3: {dorothea: GATA3}
  GATA6: {dorothea: GATA6}
  GFI1B: {dorothea: GFI1B}
  GRHL2: {dorothea: GRHL2}
  HIF1A: {dorothea: HIF1A, progeny: Hypoxia}
  HNF1A: {dorothea: HNF1A}
  HNF4A: {dorothea: HNF4A}
  IKZF1: {dorothea: IKZF1}
  IRF3: {dorothea: IRF3}
  IRF4: {dorothea: IRF4}
  JUN: {dorothea: JUN}
  JUND: {dorothea: JUND}
  KLF1: {dorothea: KLF1}
  KLF13: {dorothea: KLF13}
  KLF5: {dorothea: KLF5}
  KLF9: {dorothea: KLF9}
  LEF1: {dorothea: LEF1}
  MBD1: {dorothea: MBD1}
  MBD2: {dorothea: MBD2}
  MEF2A: {dorothea: MEF2A}
  MYB: {dorothea: MYB}
  MYC: {dorothea: MYC}
  MYOD1: {dorothea: MYOD1}
  NANOG: {dorothea: NANOG}
  NCOA1: {dorothea: NCOA1}
  NCOA2: {dorothea: NCOA2}
  NCOA3: {dorothea: NCOA3}
  NEUROD1: {dorothea: NEUROD1}
  NFE2L1: {dorothea: NFE2L1}
  NFKB1: {dorothea: NFKB1, progeny: NFkB}
  NFKB2: {dorothea: NFKB2}
  NFYB: {dorothea: NFYB}
  NR2C2: {dorothea: NR2C2}
  NR2F2: {dorothea: NR2F2}
  NR5A2: {dorothea: NR5A2}
  NRF1: {dorothea: NRF1}
  ONECUT1: {dorothea: ONECUT1}
  OTX2: {dorothea: OTX2}
  PAX5: {dorothea: PAX5}
  PDX1: {dorothea: PDX1}
  POU2F1: {dorothea: POU2F1}
  POU5F1: {dorothea: POU5F1}
  PPARA: {dorothea: PPARA}
  PPARG: {dorothea: PPARG}
  PRDM14: {dorothea: PRDM14}
  RARA: {dorothea: RARA}
  RELA: {dorothea: RELA, progeny: NFkB}
  RUNX1: {dorothea: RUNX1}
  SMAD3: {dorothea: SMAD3}
  SMAD4: {dorothea: SMAD4}
  SOX10: {dorothea: SOX10}
  SOX11: {dorothea: SOX11}
  SP1: {dorothea: SP1}
  SP3: {dorothea: SP3}
  SPI1: {dorothea: SPI1}
  SREBF2: {dorothea: SREBF2}
  STAT1: {dorothea: STAT1, progeny: JAK-STAT}
  STAT2: {dorothea: STAT2, progeny: JAK-STAT}
  STAT3: {dorothea: STAT3, progeny: JAK-STAT}
  STAT6: {progeny: JAK-STAT}
  TAL1: {dorothea: TAL1}
  TCF12: {dorothea: TCF12}
  TCF3: {dorothea: TCF3}
  TCF4: {dorothea: TCF4}
  TCF7: {dorothea: TCF7}
  TFAP2C: {dorothea: TFAP2C}
  TP53: {dorothea: TP53, progeny: p53}
  TP63: {dorothea: TP63}
  USF1: {dorothea: USF1}
  VDR: {dorothea: VDR}
  WT1: {dorothea: WT1}
  XBP1: {dorothea: XBP1}
  YY1: {dorothea: YY1}
  ZBTB7A: {dorothea: ZBTB7A}
  ZFX: {dorothea: ZFX}
  ARID2: {dorothea: ARID2}
  ASCL1: {dorothea: ASCL1}
  ATF3: {dorothea: ATF3}
  ATF4: {dorothea: ATF4}
  EHF: {dorothea: EHF}
  ELF3: {dorothea: ELF3}
  ETS1: {dorothea: ETS1}
  GATA2: {dorothea: GATA2}
  JUNB: {dorothea: JUNB}
  MAF: {dorothea: MAF}
  MEIS2: {dorothea: MEIS2}
  MITF: {dorothea: MITF}
  TCF7L2: {dorothea: TCF7L2}
  ZEB1: {dorothea: ZEB1}
  ZEB2: {dorothea: ZEB2}
  ZNF143: {dorothea: ZNF143}
  DUX4: {dorothea: DUX4}
  EBF1: {dorothea: EBF1}
  HNF1B: {dorothea: HNF1B}
  HOXA9: {dorothea: HOXA9}
  IRF1: {dorothea: IRF1}
  TWIST1: {dorothea: TWIST1}
  FOXP2: {dorothea: FOXP2}
  HNF4G: {dorothea: HNF4G}
  PBX3: {dorothea: PBX3}
  drugs on p53: {progeny: p53}
  drugs on EGFR: {progeny: EGFR}
  drugs on Androgen: {progeny: Androgen}
  drugs on Estrogen: {progeny: Estrogen}
  drugs on TNFa: {progeny: TNFa}
  drugs on NFkB: {progeny: NFkB}
  drugs on MAPK: {progeny: MAPK}
  drugs on JAK-STAT: {progeny: JAK-STAT}
  drugs on VEGF: {progeny: VEGF}
  drugs on PI3K: {progeny: PI3K}
sources:
  factors:
    credit: CREEDS (Wang et al. 2016) and ChEA3 (Keenan et al. 2019)
    terms: CC BY-NC-SA 4.0
    address: https://raw.githubusercontent.com/MaayanLab/chea3web/abeb5dcf583ddc04bb53eca2813697fa6236833f/src/main/resources/Supplementary_scripts/Benchmarking/Benchmarking_analysis_and_figures/ChEA3_TF_activ_repressor_roles
    files:
      up_inact.gmt: 37df5a04a24e89a2abaafacf12afca343d6461f9f912fe1e4d9389f2842ec080
      dn_inact.gmt: fd2b23f61a8ea9f4a160e1ae054dca41f10d5d8cb92ad2487f53cd9286960aac
      up_act.gmt: 63c29513dc8b3868a05d620eca7d3dcc4fc89e1e6c40458530d906c68236786e
      dn_act.gmt: 0b4a3850c22960307f739c58a3d2b1793bfebf55a6aadeeec539544013839e35
  drugs:
    credit: CREEDS (Wang et al. 2016); the copy of the Ma'ayan laboratory
    terms: CC BY 4.0
    address: https://raw.githubusercontent.com/MaayanLab/X2K_Genetic_Algorithm/86c1987c65011e5bae8f87e035d95337e46958cf/Validation/Perturbation_Data/CREEDS
    files:
      single_drug_perturbations-v1.0.gmt: efac5b9bb1d41642c0fff8ddddf916231ee8b14978ed0b2916ccb6849aa8dd54
  dorothea:
    credit: the Saez laboratory's DoRothEA, confidence A to C
    terms: GPL-3; compiled from sources with their own terms
    address: https://raw.githubusercontent.com/saezlab/dorothea/1461fb75e23e110c2281860526d4333920925282/data
    files:
      dorothea_hs.rda: fd7512dd18f0efcf01be210b652472bf750d70da5c91af12dab455919033f9b0
