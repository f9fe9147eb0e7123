# What the adapters of all three folders share.

# Packages mark a set that they could not test with NaN as often as with NA.
answers <- function(gene_set, p_value, statistic = rep(NA, length(p_value))) {
  data.frame(gene_set = as.character(gene_set), p_value = replace(p_value, is.nan(p_value), NA),
             statistic = statistic, row.names = NULL)
}

# Adds the sets that a package left out. It would inflate a false-positive rate to leave out those
# `without_overlap`, so they get p = 1 unless the setting asks for the package's own behaviour.
with_omitted <- function(found, case, without_overlap) {
  omitted <- setdiff(without_overlap, found$gene_set)
  p <- if (case$settings$omit_no_overlap) NA else 1
  whole <- rbind(found, answers(omitted, rep(p, length(omitted))))
  whole$reason <- ifelse(whole$gene_set %in% omitted, "none of its genes is in the list",
                         "the package gave no p-value")
  whole
}

nothing_found <- function(gene_set) answers(gene_set, rep(1, length(gene_set)))

unlisted <- function(sets, case) names(Filter(function(genes) !any(genes %in% case$de), sets))

# Rounded so that fold changes that are equal on paper also tie in a rank test.
listed_effects <- function(case) {
  setNames(signif(case$genes$effect[match(case$de, case$ids)], 12), case$de)
}

long_form <- function(sets) {
  data.frame(set = rep(names(sets), lengths(sets)), gene = unlist(sets, use.names = FALSE))
}

# Genes by sets, with 1 for a member.
membership <- function(sets, genes) {
  pairs <- long_form(sets)
  held <- matrix(0, length(genes), length(sets), dimnames = list(genes, names(sets)))
  held[cbind(match(pairs$gene, genes), match(pairs$set, names(sets)))] <- 1
  held
}

is_blocked <- function(case) any(case$block != case$block[1])

refuse_blocks <- function(case) {
  if (is_blocked(case)) {
    skip("the package cannot honour pairs; choose a method that can, such as roast")
  }
}

# -k for the control of pair k and k for its case.
signed_pairs <- function(case) {
  if (any(table(case$block, case$group) != 1)) {
    skip("the package takes only blocks of one case and one control; choose roast or camera")
  }
  as.integer(factor(case$block)) * (2 * case$group - 1)
}

# The last column is case minus control.
limma_input <- function(case, design) {
  if (!case$voom) return(case$expression)
  limma::voom(case$counts, design, lib.size = case$library_size)
}

# limma reports a direction and no statistic, so this is the normal deviate of the p-value.
limma_answers <- function(result) {
  sign <- ifelse(result$Direction == "Up", 1, -1)
  answers(rownames(result), result$PValue, sign * qnorm(result$PValue / 2, lower.tail = FALSE))
}
