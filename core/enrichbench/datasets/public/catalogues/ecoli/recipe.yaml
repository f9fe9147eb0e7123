# Deletions of 23 transcription factors of E. coli. The target is the factor's regulon, and the deleted
# gene's own row is left out. Ids are locus tags. scripts/derive_ecoli.py writes log-tpm.tsv.gz.
organism: eco
id_pattern: b.+
keys:
  replicates: 10
  min_size: 5
  note: >-
    The deletions of ecoli are those recorded by Sastry et al. 2019, and its regulons were curated
    for RegulonDB and EcoCyc. The choice of controls is model-labelled; in 11 experiments they
    differ in strain, project or supplement (the column caveat). Nearly all have 2 against 2
    samples, and a factor may be idle in the medium used. Some regulons, above all in the project
    ytf, may have been inferred from these same experiments. Sets consist of operons, whose genes
    move together.
sets:
  regulons:
    source: regulons
    separator: ','
    columns: [regulator, gene_id]
    titles: Regulon of {id}
    measured_in: [PRECISE]
    # The upper limit leaves out the housekeeping sigma factor RpoD.
    sizes: [5, 1000]
matrices:
  PRECISE: {source: PRECISE}
sources:
  PRECISE:
    credit: PRECISE (Sastry et al. 2019), in the Systems Biology Research Group's pymodulon 0.2.1
    terms: MIT
    files:
      log-tpm.tsv.gz: a14f8b9ee1a3b68bc86068b0c1cdb0cf6a6a3548dace8318be900fccf0edc0f7
  regulons:
    credit: RegulonDB 10.5 and EcoCyc, as compiled for PRECISE-1K (Lamoureux et al. 2023)
    terms: MIT; RegulonDB is for academic and non-commercial use only
    address: https://raw.githubusercontent.com/SBRG/precise1k/4829b83ace51ee7980de6950077f1cf8f3746f88/data/annotation
    files:
      TRN.csv: d91a2caf32807cc03332cf4f52692ac7ff41027f7b9bf58d50e9b999f5a2a462
