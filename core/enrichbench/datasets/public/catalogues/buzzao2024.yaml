# The 82 datasets of Buzzao 2024. Sizes are [cases, controls]. The authors' prepared data, with
# labels, are at bitbucket.org/sonnhammergroup/eabenchmark, which is not read here.
service: gemma
networks: [string, funcoup, humannet]
truth: [related]
datasets:
  Acute myeloid leukemia:
    GSE14858: {sizes: [20, 19]}
  Alcoholic liver disease:
    GSE28619: {sizes: [15, 7]}
  Alzheimer disease:
    GSE4757: {sizes: [10, 10]}
    GSE12685: {sizes: [6, 7]}
    GSE28146: {sizes: [21, 8]}
    GSE36980: {sizes: [32, 47]}
    GSE37263: {sizes: [8, 8]}
    GSE39420: {sizes: [14, 7]}
    GSE95587: {sizes: [84, 33]}
    GSE97760: {sizes: [9, 10]}
  Asthma:
    GSE19187: {sizes: [27, 11]}
    GSE23552: {sizes: [26, 13]}
    GSE27011: {sizes: [36, 18]}
  Bladder cancer:
    GSE31189: {sizes: [52, 40]}
  Breast cancer:
    GSE10810: {sizes: [31, 27]}
    GSE26304: {sizes: [109, 6]}
  Chronic myeloid leukemia:
    GSE43754: {sizes: [9, 10]}
  Colorectal cancer:
    GSE4107: {sizes: [12, 10]}
    GSE10715: {sizes: [19, 11]}
    GSE13067: {sizes: [11, 61]}
    GSE31737: {sizes: [40, 39]}
    GSE49355: {sizes: [39, 17]}
    GSE50117: {sizes: [9, 9]}
  Dilated cardiomyopathy:
    GSE3586: {sizes: [13, 15]}
    GSE16499: {sizes: [15, 15]}
    GSE42955: {sizes: [24, 5]}
  Endometrial cancer:
    GSE36389: {sizes: [13, 6]}
  Hepatitis C:
    GSE40184: {sizes: [10, 8]}
  Hepatocellular carcinoma:
    GSE38476: {sizes: [10, 10]}
    GSE54236: {sizes: [80, 80]}
  Huntington disease:
    GSE45516: {sizes: [6, 3]}
    GSE64810: {sizes: [20, 49]}
    GSE73655: {sizes: [13, 7]}
  Inflammatory bowel disease:
    GSE14580: {sizes: [8, 6]}
    GSE22619: {sizes: [10, 10]}
    GSE36807: {sizes: [28, 7]}
  Measles:
    GSE5808: {sizes: [15, 3]}
  Melanoma:
    GSE15605: {sizes: [58, 16]}
  Non-small cell lung cancer:
    GSE18842: {sizes: [46, 45]}
    GSE19188: {sizes: [91, 65]}
    GSE19804: {sizes: [59, 60]}
    GSE20189: {sizes: [81, 81]}
    GSE21933: {sizes: [21, 21]}
    GSE27262: {sizes: [25, 25]}
    GSE52248: {sizes: [12, 6]}
  Pancreatic cancer:
    GSE16515: {sizes: [36, 16]}
    GSE18670: {sizes: [11, 12]}
    GSE23397: {sizes: [15, 6]}
    GSE28735: {sizes: [45, 45]}
    GSE42952: {sizes: [11, 12]}
  Parkinson disease:
    GSE7621: {sizes: [16, 9]}
    GSE18838: {sizes: [17, 11]}
    GSE19587: {sizes: [12, 10]}
    GSE20141: {sizes: [10, 8]}
    GSE20146: {sizes: [10, 9]}
    GSE20163: {sizes: [8, 9]}
    GSE20164: {sizes: [6, 5]}
    GSE20291: {sizes: [15, 20]}
    GSE20292: {sizes: [11, 18]}
    GSE20314: {sizes: [4, 4]}
    GSE20333: {sizes: [6, 6]}
    GSE90514: {sizes: [4, 4]}
  Prostate cancer:
    GSE11682: {sizes: [17, 16]}
    GSE22260: {sizes: [20, 10]}
    GSE30521: {sizes: [17, 5]}
  Renal cell carcinoma:
    GSE10927: {sizes: [54, 10]}
    GSE15641: {sizes: [69, 23]}
    GSE33371: {sizes: [54, 10]}
    GSE53757: {sizes: [71, 72]}
  Rheumatoid arthritis:
    GSE55235: {sizes: [10, 10]}
  Systemic lupus erythematosus:
    GSE30153: {sizes: [17, 9]}
    GSE50635: {sizes: [32, 16]}
  Thyroid cancer:
    GSE48850: {sizes: [6, 5]}
  Type I diabetes mellitus:
    GSE10586: {sizes: [12, 15]}
    GSE41762: {sizes: [20, 57]}
  Type II diabetes mellitus:
    GSE12643: {sizes: [10, 10]}
    GSE13760: {sizes: [10, 11]}
    GSE15653: {sizes: [13, 5]}
    GSE20966: {sizes: [10, 10]}
    GSE21340: {sizes: [5, 15]}
    GSE38642: {sizes: [9, 54]}
    GSE40234: {sizes: [34, 28]}
