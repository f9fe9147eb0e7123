# Phosphoproteomic experiments, each with the kinases that its curators expect to rise or fall. Rows
# are phosphosites, and a set is a kinase's substrates. A kinase is a target only if the experiment
# measured five of its substrates. The labels are those of benchmarKIN's hernandezMeta and tyrosineMeta.
id_pattern: .+
keys:
  replicates: 4
  min_size: 5
  note: >-
    The rows of kinases are phosphosites, not genes. Its labels are those of Hernandez-Armenta et
    al. 2017 and of benchmarKIN (Mueller-Dott et al. 2025). The databases of substrates cite
    perturbation studies, and it was not checked whether these are among them. AKT1, MAPK1, MAPK3
    and EGFR are 41 of the 107 targets, and many experiments are time points of one study. There are
    no samples, and benchmarKIN's third collection (Hijazi et al. 2020) is left out.
sets:
  substrates:
    source: benchmarKIN
    file: curated.rda
    node: curated
    columns: [source, target]
    titles: Substrates of {id}
    measured_in: [hernandez, tyrosine]
    sizes: [5, .inf]
matrices:
  hernandez: {source: benchmarKIN, file: hernandezData.rda, node: hernandezData, rows: ID, before: '|',
    scale: log2 fold change}
  tyrosine: {source: benchmarKIN, file: tyrosineData.rda, node: tyrosineData, rows: ID, before: '|',
    scale: log2 fold change}
sources:
  benchmarKIN:
    credit: Hernandez-Armenta et al. 2017 and benchmarKIN (Mueller-Dott et al. 2025); substrates from PhosphoSitePlus, PTMsigDB and GPS
    terms: GPL-3; the substrates keep their own terms, and PhosphoSitePlus restricts commercial use
    address: https://raw.githubusercontent.com/saezlab/benchmarKIN/85caa1f0e553b0db924081820074d6fdb0dc37ef/data
    files:
      hernandezData.rda: 3c78112ba7fe4282eb41a249df713fd06830590b6d0d300f73f4edf8527e5728
      tyrosineData.rda: 4af4231f20ac8af5b3f646a62cdb48ce47feb702863f4ad6f66d72cd0bccd3db
      curated.rda: 2dfcf8147739982e45aee9e10b1e161768ef945ed23d1a5cf3e2570a585a3aac
