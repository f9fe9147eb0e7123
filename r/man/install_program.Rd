\name{install_program}
\alias{install_program}
\title{Install the enrichbench program}
\description{
Installs the Python program into a folder of this package's own, below
\code{tools::R_user_dir("enrichbench")}. The other functions look for the program in the option
\code{enrichbench.program}, then in that folder, then on \env{PATH}.
}
\usage{
install_program(from = NULL, python = NULL)
}
\arguments{
\item{from}{What pip is to install: the folder of a clone, a wheel, or a requirement. By default
  it is the release on PyPI that has this package's version.}
\item{python}{The path of Python 3.11 or later. By default it is looked for on \env{PATH}.}
}
\value{The program's path, invisibly.}
\examples{
\dontrun{
install_program("~/enrichbench")
}
}
