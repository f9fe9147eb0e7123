# Records limma's answers on the case `designs`. Run it from this folder, after simulate_designs.py.

suppressMessages({library(limma); library(edgeR)})
counts <- as.matrix(read.delim("designs/counts.tsv", row.names = 1))
sheet <- read.delim("designs/samples.tsv")
sheet$genotype <- factor(sheet$genotype, c("wt", "ko"))
sheet$treatment <- factor(sheet$treatment, c("control", "low", "high"))

voomed <- function(design) {
  kept <- DGEList(counts)[filterByExpr(counts, design), , keep.lib.sizes = FALSE]
  voom(calcNormFactors(kept), design)
}
t_of <- function(y, design, coefficient) {
  eBayes(lmFit(y, design))$t[, coefficient][rownames(counts)]
}
crossed <- model.matrix(~ batch + genotype * treatment, sheet)
sloped <- model.matrix(~ genotype + age, sheet)
six <- model.matrix(~ relevel(factor(group), "ko.low"), sheet)
logs <- as.matrix(read.delim("designs/logs.tsv", row.names = 1))
answers <- data.frame(
  gene = rownames(counts),
  interaction = t_of(voomed(crossed), crossed, "genotypeko:treatmenthigh"),
  within = t_of(voomed(crossed), crossed, "treatmenthigh"),
  slope = t_of(voomed(sloped), sloped, "age"),
  six = t_of(voomed(six), six, grep("wt.high", colnames(six))),
  gaps = t_of(logs, model.matrix(~treatment, sheet), "treatmenthigh"),
  donors = t_of(logs, model.matrix(~ donor + treatment, sheet), "treatmenthigh")
)
write.table(format(answers, digits = 12, trim = TRUE, justify = "none"), "expected/limma-designs.tsv",
            sep = "\t", quote = FALSE, row.names = FALSE)
