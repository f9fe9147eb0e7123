# Each condition's own KEGG pathway, and a pattern for the words that mark its samples.
diseases:
  Acute myeloid leukemia: {target: hsa05221, words: 'leuka?emi|\bAML\b'}
  Alcoholic liver disease: {target: hsa04936, words: 'alcoholic'}
  Alzheimer disease: {target: hsa05010, words: 'alzheimer|\bAD\b'}
  Asthma: {target: hsa05310, words: 'asthma'}
  Bladder cancer: {target: hsa05219, words: &tumour 'tumou?r|cancer|carcinoma|neoplas|malignan'}
  Breast cancer: {target: hsa05224, words: *tumour}
  Chronic myeloid leukemia: {target: hsa05220, words: 'leuka?emi|\bCML\b'}
  Chronic obstructive pulmonary disease: {words: 'obstructive|\bCOPD\b'}
  Colorectal cancer: {target: hsa05210, words: 'tumou?r|cancer|carcinoma|\bCRC\b'}
  Dilated cardiomyopathy: {target: hsa05414, words: 'dilat|\bDCM\b'}
  Endometrial cancer: {target: hsa05213, words: *tumour}
  Glioma: {target: hsa05214, words: 'glioma|glioblastoma|astrocytoma|ependymoma'}
  Hepatitis C: {target: hsa05160, words: 'hepatitis|\bHCV\b'}
  Hepatocellular carcinoma: {target: hsa05225, words: 'tumou?r|cancer|carcinoma|\bHCC\b'}
  Huntington disease: {target: hsa05016, words: 'huntington|\bHD\b'}
  Inflammatory bowel disease: {target: hsa05321, words: 'bowel|colitis|crohn'}
  Knock-out: {words: 'knock.?out|\bKO\b|null|deficient|mutant'}
  Measles: {target: hsa05162, words: 'measles'}
  Melanoma: {target: hsa05218, words: 'melanoma'}
  Non-small cell lung cancer: {target: hsa05223, words: 'tumou?r|cancer|carcinoma|\bNSCLC\b'}
  Ovarian cancer: {words: *tumour}
  Pancreatic cancer: {target: hsa05212, words: 'tumou?r|cancer|carcinoma|\bPDAC\b'}
  Parkinson disease: {target: hsa05012, words: 'parkinson|\bPD\b'}
  Prostate cancer: {target: hsa05215, words: *tumour}
  Renal cell carcinoma: {target: hsa05211, words: 'tumou?r|cancer|carcinoma|RCC\b'}
  Rheumatoid arthritis: {target: hsa05323, words: 'rheumatoid|\bRA\b'}
  Smoking: {words: 'smoker'}
  Systemic lupus erythematosus: {target: hsa05322, words: 'lupus|\bSLE\b'}
  Thyroid cancer: {target: hsa05216, words: 'tumou?r|cancer|carcinoma|\bPTC\b'}
  Type I diabetes mellitus: {target: hsa04940, words: '(?<!pre )diabet|\bT1DM?\b'}
  Type II diabetes mellitus: {target: hsa04930, words: '(?<!pre )diabet|\bT2DM?\b'}
