test_that("Bioconductor's objects give their counts, samples and design", {
  skip_if_not_installed("DESeq2")
  skip_if_not_installed("edgeR")
  experiment <- SummarizedExperiment::SummarizedExperiment(
    list(other = counts + 1, counts = counts), colData = sheet
  )
  expect_message(study <- as_study(experiment), "'counts'")
  expect_equal(study[c("data", "samples")], list(data = counts, samples = sheet))
  deseq <- suppressMessages(suppressWarnings(
    DESeq2::DESeqDataSetFromMatrix(counts, sheet, ~ batch + treatment)
  ))
  expect_equal(deparse1(as_study(deseq)$design), "~batch + treatment")
  study <- as_study(edgeR::DGEList(counts, samples = sheet))
  expect_equal(study, list(data = counts, samples = sheet))
})

test_that("a factor of numbers stays a factor in a formula", {
  expect_equal(design_text(~ batch * treatment, sheet), "~factor(batch) * treatment")
  expect_equal(design_text(~ as.numeric(batch), sheet), "~as.numeric(batch)")
})

test_that("sets of one gene and numeric ids survive", {
  expect_equal(as_sets(list(a = 100000))$value, list(a = I("100000")))
  expect_error(as_sets(list(a = "x", a = "y")), "name of its own")
})

test_that("a function is written with the objects and packages that it uses", {
  weight <- 1 / 3
  helper <- function(x) weight * median(x)
  f <- structure(function(genes, k = 0.1) helper(genes) + k, family = "per-gene")
  folder <- tempfile()
  dir.create(folder)
  file <- write_method(f, "mine", folder)
  expect_true("# family: per-gene" %in% readLines(file))
  code <- 'source("mine.R"); cat(identical(mine(1:3), 1 / 3 * 2 + 0.1))'
  fresh <- run_command(file.path(R.home("bin"), "Rscript"), c("-e", code), wd = folder)
  expect_equal(fresh$stdout, "TRUE")
})
