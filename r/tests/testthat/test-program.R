test_that("a matrix gives the p-values of the command line, and notices as messages", {
  needs_program()
  said <- capture_messages(results <- analyze(counts, sets, sheet, ~ batch + treatment))
  expect_true(all(attr(results, "notices") %in% trimws(said)))
  expect_equal(best_of(results), "up")
  expect_setequal(results$gene_set, names(sets))
  expect_s3_class(attr(results, "tables")$genes, "data.frame")

  folder <- tempfile()
  dir.create(folder)
  write.csv(counts, file.path(folder, "counts.csv"))
  write.csv(sheet, file.path(folder, "samples.csv"))
  gmt <- paste0("set", seq_along(sets), "\t\t", vapply(sets, paste, "", collapse = "\t"))
  writeLines(gmt, file.path(folder, "sets.gmt"))
  run_command("enrichbench", wd = folder, c(
    "analyze", "counts.csv", "--sets", "sets.gmt", "--samples", "samples.csv",
    "--design", "~ factor(batch) + treatment", "--no-report", "--out", "out"
  ))
  expected <- read.delim(file.path(folder, "out", "results.tsv"))
  expect_equal(sort(results$p_value), sort(expected$p_value), tolerance = 1e-5)
})

test_that("a table, a ranking and a list of genes are analysed", {
  needs_program()
  skip_if_not_installed("limma")
  fit <- limma::eBayes(limma::lmFit(log2(counts), model.matrix(~treatment, sheet)))
  table <- limma::topTable(fit, 2, Inf)
  long <- data.frame(set = rep(names(sets), lengths(sets)), gene = unlist(sets))
  suppressMessages({
    expect_equal(best_of(analyze(table, long)), "up")
    expect_equal(best_of(analyze(setNames(table$t, rownames(table)), sets)), "up")
    expect_equal(best_of(analyze(genes[c(1:15, 50, 90)], sets, background = genes)), "up")
  })
})

test_that("scores have a row for each set and a column for each sample", {
  needs_program()
  scores <- suppressMessages(score(counts, sets, method = "zscore"))
  expect_equal(names(scores), colnames(counts))
  expect_gt(min(scores["up", 4:6]), max(scores["up", 1:3]))
})

test_that("bad input is an R error with the program's message", {
  needs_program()
  expect_error(leaderboard(colection = "x"), "Did you mean 'collection'", class = "enrichbench_error")
})
