# The 11 mouse knock-outs of Nguyen 2019, with the Entrez id of each gene.
# The paper gives no labels. `cases` and `controls` are GSM numbers from third parties' records:
# CREEDS, and GEO's titles and file names. The three without them need the user's labels.
organism: mmu
service: geo
networks: [string]
datasets:
  Knock-out:
    GSE6030_Neurod1: {knockout: 18012, cases: '139986-139988', controls: '139983-139985'}
    GSE22873_Myd88:
      knockout: 17874
      cases: '565147-565154'
      controls: '565136-565146'
      note: each group also has Ager knock-outs, as only that gives the paper's 8 and 11
    GSE29048_Pdx1:
      knockout: 18609
      cases: '719994 719997-719998 720001'
      controls: '719995-719996 719999-720000'
    GSE46211_Tgfbr2:
      knockout: 21813
      cases: '1126426-1126431'
      controls: '1126420-1126425'
      note: the posterior palate only, 6 against 6, where the paper has 18 samples
    GSE49166_Bhlhe40: {knockout: 20893}
    GSE50933_Id3: {knockout: 15903}
    GSE57917_Onecut1:
      knockout: 15379
      cases: '1397405-1397406 1481343'
      controls: '1397407-1397408 1481344'
    GSE58120_Il2: {knockout: 16183}
    GSE62999_Dusp5:
      knockout: 240672
      cases: '1537853-1537857 1537863-1537867'
      controls: '1537848-1537852 1537858-1537862'
      note: half of each group was treated with IL-33
    GSE70302_Il1a: {knockout: 16175, cases: '1723401-1723404', controls: '1723397-1723400'}
    GSE70302_Il1b: {knockout: 16176, cases: '1723405-1723408', controls: '1723397-1723400'}
