# Ho 2021, Table 1, and its RNA-seq series. Sizes are [cases, controls].
# The paper gives its selections in words. The patterns restate them, and a dataset is accepted
# only if they select as many samples as the paper has.
# The table lists the four COPD groups singly; here the two groups of each series are compared.
service: geo
networks: [string]
truth: [related]
datasets:
  Breast cancer:
    GSE15852:
      {platform: GPL96, sizes: [26, 26], paired: true, where: ['\bmalay\b'],
       case_where: ['grade\W*(grade\W*)?(2|3|II|III)\b'],
       note: 'all 26 pairs that fit the words of the paper, which has 24 and does not say which'}
    GSE69240: {sizes: [25, 10], note: ductal carcinoma in situ}
  Colorectal cancer:
    GSE8671: {platform: GPL570, sizes: [23, 23], paired: true, where: ['rectum|sigmoid']}
  Non-small cell lung cancer:
    GSE7670:
      {platform: GPL96, sizes: [21, 21], paired: true, where: ['\bfemale\b'],
       case_where: [adenocarcinoma]}
    GSE19804: {platform: GPL570, sizes: [47, 47], paired: true, case_where: ['stage\W*(1|2|I|II)[AB]?\b']}
    GSE19188:
      {platform: GPL570, sizes: [25, 41], where: ['\bmale\b|(gender|sex): M\b'],
       case_where: ['adenocarcinoma|\bADC\b']}
  Smoking:
    GSE11906:
      {platform: GPL570, sizes: [31, 26], where: ['\bmale\b|(gender|sex): M\b', small airway],
       case: '^(?!.*COPD).*\bsmoker', control: 'non ?smoker'}
  Chronic obstructive pulmonary disease:
    GSE42057:
      {platform: GPL570, sizes: [27, 22], where: ['\bmale\b|(gender|sex): (M|1)\b', 'gold[^;]*: [034]\b'],
       case: '^(gold\W*)?[34]$', control: '^(gold\W*)?0$'}
not_fetched:
  Lung_4: TCGA-LUSC, 49 samples; TCGA is not downloaded
  Lung_5: TCGA-LUSC, 44 samples; TCGA is not downloaded
  Ovarian_1: TCGA-OV, 47 samples; TCGA is not downloaded
  Ovarian_2: TCGA-OV, 116 samples; TCGA is not downloaded
  GBM_c: TCGA-GBM, 66 samples; TCGA is not downloaded
  GBM_m: TCGA-GBM, 78 samples; TCGA is not downloaded
  GBM_n: TCGA-GBM, 47 samples; TCGA is not downloaded
  GBM_p: TCGA-GBM, 58 samples; TCGA is not downloaded
