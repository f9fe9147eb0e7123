name: starter
organism: hsa
datasets: datasets.tsv
sets: wikipathways.gmt
networks:
  string: ../../io/bundled/string.tsv.gz
preset: starter
note: The targets of the starter suite are model-labelled.
