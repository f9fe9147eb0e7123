# The 42 datasets of Tarca 2012 and 2013, with the labels in their two Bioconductor packages.
# Six have no KEGG target there, and get none here.
service: bioconductor
networks: [string]
truth: [related, relevance, disease_codes]
datasets:
  Acute myeloid leukemia:
    GSE9476: {package: KEGGdzPathwaysGEO, total: 63}
    GSE14924_CD4: {package: KEGGandMetacoreDzPathwaysGEO, total: 20}
    GSE14924_CD8: {package: KEGGandMetacoreDzPathwaysGEO, total: 21}
  Alzheimer disease:
    GSE1297: {package: KEGGdzPathwaysGEO, total: 16}
    GSE5281_EC: {package: KEGGdzPathwaysGEO, total: 21}
    GSE5281_HIP: {package: KEGGdzPathwaysGEO, total: 23}
    GSE5281_VCX: {package: KEGGdzPathwaysGEO, total: 31}
    GSE16759: {package: KEGGandMetacoreDzPathwaysGEO, total: 8}
  Chronic myeloid leukemia:
    GSE24739_G0: {package: KEGGandMetacoreDzPathwaysGEO, total: 12}
    GSE24739_G1: {package: KEGGandMetacoreDzPathwaysGEO, total: 12}
  Chronic obstructive pulmonary disease:
    GSE11906: {package: KEGGandMetacoreDzPathwaysGEO, total: 88}
    GSE42057: {package: KEGGandMetacoreDzPathwaysGEO, total: 136}
  Colorectal cancer:
    GSE4107: {package: KEGGdzPathwaysGEO, total: 22}
    GSE4183: {package: KEGGandMetacoreDzPathwaysGEO, total: 23}
    GSE8671: {package: KEGGdzPathwaysGEO, total: 64, paired: true}
    GSE9348: {package: KEGGdzPathwaysGEO, total: 82}
    GSE23878: {package: KEGGandMetacoreDzPathwaysGEO, total: 38, paired: true}
  Dilated cardiomyopathy:
    GSE1145: {package: KEGGandMetacoreDzPathwaysGEO, total: 26}
    GSE3585: {package: KEGGdzPathwaysGEO, total: 12}
  Endometrial cancer:
    GSE7305: {package: KEGGandMetacoreDzPathwaysGEO, total: 20, paired: true}
  Glioma:
    GSE19728: {package: KEGGdzPathwaysGEO, total: 21}
    GSE21354: {package: KEGGdzPathwaysGEO, total: 17}
  Huntington disease:
    GSE8762: {package: KEGGdzPathwaysGEO, total: 22}
  Non-small cell lung cancer:
    GSE18842: {package: KEGGdzPathwaysGEO, total: 88, paired: true}
    GSE19188: {package: KEGGdzPathwaysGEO, total: 153}
  Ovarian cancer:
    GSE38666_epithelia: {package: KEGGandMetacoreDzPathwaysGEO, total: 30}
    GSE38666_stroma: {package: KEGGandMetacoreDzPathwaysGEO, total: 15}
  Pancreatic cancer:
    GSE15471: {package: KEGGdzPathwaysGEO, total: 70, paired: true}
    GSE16515: {package: KEGGdzPathwaysGEO, total: 30, paired: true}
    GSE22780: {package: KEGGandMetacoreDzPathwaysGEO, total: 16, paired: true, has_target: false}
    GSE32676: {package: KEGGandMetacoreDzPathwaysGEO, total: 32}
  Parkinson disease:
    GSE20153: {package: KEGGdzPathwaysGEO, total: 16}
    GSE20164: {package: KEGGandMetacoreDzPathwaysGEO, total: 11}
    GSE20291: {package: KEGGdzPathwaysGEO, total: 33}
  Prostate cancer:
    GSE6956AA: {package: KEGGdzPathwaysGEO, total: 10, paired: true}
    GSE6956C: {package: KEGGdzPathwaysGEO, total: 16, paired: true}
  Renal cell carcinoma:
    GSE781:
      package: KEGGdzPathwaysGEO
      total: 17
      note: the published labels count three normal kidneys as cases
    GSE14762: {package: KEGGdzPathwaysGEO, total: 21}
  Systemic lupus erythematosus:
    GSE30153: {package: KEGGandMetacoreDzPathwaysGEO, total: 26, has_target: false}
  Thyroid cancer:
    GSE3467: {package: KEGGdzPathwaysGEO, total: 18, paired: true}
    GSE3678: {package: KEGGdzPathwaysGEO, total: 14, paired: true}
  Type II diabetes mellitus:
    GSE19420: {package: KEGGandMetacoreDzPathwaysGEO, total: 24}
