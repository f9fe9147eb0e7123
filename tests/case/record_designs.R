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
# A contrast of coefficients is made a coefficient, as contrasts.fit only approximates with weights.
t_of_contrast <- function(design, contrast) {
  weights <- makeContrasts(contrasts = contrast, levels = design)
  turned <- contrastAsCoef(design, weights, first = TRUE)$design
  t_of(voomed(design), turned, 1)
}
t_of_term <- function(formula, coefficient) {
  design <- model.matrix(formula, sheet)
  t_of(voomed(design), design, coefficient)
}
cells <- model.matrix(~ 0 + cell, data.frame(cell = paste0(sheet$treatment, sheet$hours)))
answers <- data.frame(
  gene = rownames(counts),
  interaction = t_of(voomed(crossed), crossed, "genotypeko:treatmenthigh"),
  within = t_of(voomed(crossed), crossed, "treatmenthigh"),
  slope = t_of(voomed(sloped), sloped, "age"),
  six = t_of(voomed(six), six, grep("wt.high", colnames(six))),
  gaps = t_of(logs, model.matrix(~treatment, sheet), "treatmenthigh"),
  donors = t_of(logs, model.matrix(~ donor + treatment, sheet), "treatmenthigh"),
  at_hour = t_of_contrast(cells, "cellhigh6 - cellcontrol6"),
  two_hours = t_of_term(~ factor(hours), "factor(hours)6"),
  per_hour = t_of_term(~hours, "hours"),
  numbered = t_of_term(~ factor(prep) + genotype, "genotypeko"),
  straight = t_of_term(~ prep + genotype, "genotypeko"),
  square = t_of_term(~ age + I(age^2) + treatment, "treatmenthigh"),
  spline = t_of_term(~ splines::ns(age, df = 3) + treatment, "treatmenthigh"),
  nested = t_of_term(~ genotype + treatment %in% genotype, "genotypeko:treatmenthigh"),
  average = t_of_contrast(
    model.matrix(~ 0 + treatment, sheet), "(treatmenthigh + treatmentlow)/2 - treatmentcontrol"
  )
)
write.table(format(answers, digits = 12, trim = TRUE, justify = "none"), "expected/limma-designs.tsv",
            sep = "\t", quote = FALSE, row.names = FALSE)

# fry depends on the axes of the residuals, and so on the order of the levels, which is here R's own.
sheet <- read.delim("designs/samples.tsv")
sets <- split(rownames(counts)[1:300], rep(sprintf("set%02d", 0:14), each = 20))
fry_of <- function(formula, coefficient) {
  design <- model.matrix(formula, sheet)
  y <- voomed(design)
  fry(y, ids2indices(sets, rownames(y)), design, coefficient, sort = "none")$PValue
}
answers <- data.frame(
  gene_set = names(sets),
  interaction = fry_of(~ genotype * treatment, "genotypewt:treatmenthigh"),
  slope = fry_of(~ treatment + age, "age")
)
write.table(format(answers, digits = 12, trim = TRUE, justify = "none"), "expected/limma-designs-fry.tsv",
            sep = "\t", quote = FALSE, row.names = FALSE)
