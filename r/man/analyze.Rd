\name{analyze}
\alias{analyze}
\alias{score}
\title{Test gene sets, or score each sample on them}
\description{
\code{analyze} tests gene sets on your data. \code{score} gives each sample a score for each set.
Progress and notices are messages. Bad input raises an error of class \code{enrichbench_error}.
}
\usage{
analyze(data, sets, samples = NULL, design = NULL, methods = NULL, ...)
score(data, sets, samples = NULL, ...)
}
\arguments{
\item{data}{A matrix of genes by samples, a \code{SummarizedExperiment}, a \code{DESeqDataSet} or a
  \code{DGEList}; or a file. \code{analyze} also takes a whole table of limma, edgeR or DESeq2, a
  named vector that ranks the genes, or a character vector of genes with \code{background}.}
\item{sets}{A name such as \code{"hallmark"}, a file, a named list of gene ids, or a data frame with
  a row for each member. A list of these without names gives several collections.}
\item{samples}{A data frame with a row for each sample, a vector of groups, or a file. By default
  it is the object's own.}
\item{design}{A formula of the samples' columns. Its last term is tested, unless \code{contrast} is
  given. By default it is that of a \code{DESeqDataSet}.}
\item{methods}{Methods, as in \code{\link{run}}.}
\item{...}{Any option of \command{enrichbench analyze} or \command{enrichbench score}, with
  underscores for hyphens: \code{--min-size 10} is \code{min_size = 10}, and \code{--no-report} is
  \code{report = FALSE}. Files are written only if \code{out} names a folder.}
}
\value{
A data frame. That of \code{analyze} has a row for each contrast, method and set, and the attributes
\code{notices}, \code{recommended} and \code{tables}. That of \code{score} has a row for each set and
a column for each sample.
}
\examples{
\dontrun{
results <- analyze("example", "hallmark")
attr(results, "tables")$findings
}
}
