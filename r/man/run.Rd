\name{run}
\alias{run}
\alias{leaderboard}
\title{Benchmark methods, or read the published results}
\description{
\code{run} scores methods on a suite of datasets. \code{leaderboard} gives the published results.
}
\usage{
run(suite = NULL, methods = NULL, ...)
leaderboard(suite = NULL, ...)
}
\arguments{
\item{suite}{A suite's name, such as \code{"causes"}, or its YAML file.}
\item{methods}{A list of methods' names, files and named functions, such as
  \code{list(mine = f, "fisher")}. A function's name may carry settings: \code{"mine[discount=0|1]"}.}
\item{...}{Any option of \command{enrichbench run} or \command{enrichbench leaderboard}, with
  underscores for hyphens, such as \code{with_published = TRUE}.}
}
\details{
A function's parameters name what it needs, such as \code{de}, \code{genes} and \code{sets}, and
those with defaults are its settings. It returns p-values named by set. Its attributes, such as
\code{family} and \code{null}, describe it. It runs in another process of this R, with copies of the
objects that its code names.
}
\value{A data frame with a row for each method.}
\examples{
\dontrun{
smallest <- function(genes, sets) sapply(sets, function(s) min(1, length(s) * genes[s, "p"]))
run("starter", methods = list(smallest = smallest, "fisher"))
}
}
