\name{tccq_compile_package}
\alias{tccq_compile_package}
\title{Compile a Package's Functions Ahead of Time}
\description{
Writes C and R code for each function of a package whose body calls \code{\link{declare}}. The
package then installs and runs without \pkg{tccq}.
}
\usage{tccq_compile_package(path = ".", check = FALSE, ...)}
\arguments{
\item{path}{the package's source folder. Its \file{NAMESPACE} must have
  \code{useDynLib(<package>, .registration = TRUE)}.}
\item{check}{if true, nothing is written, and output that is out of date is an error.}
\item{...}{\code{fallback}, \code{math}, \code{interface} or \code{extlibs}, as for
  \code{\link{tccq_compile}}.}
}
\details{
The package's R code is evaluated, as it is on installation. The files written are
\file{R/zzzz-tccq.R}, \file{src/tccq-kernels.c} and, if LAPACK is needed, \file{src/Makevars}. A file
that \pkg{tccq} did not generate is never changed. If a compiled function or one of its helpers is
edited, the package refuses to install until it is compiled again.
}
\value{The paths of the files that changed, relative to \code{path}, invisibly.}
\examples{
path <- file.path(tempfile(), "halves")
dir.create(file.path(path, "R"), recursive = TRUE)
writeLines(c("Package: halves", "Version: 1.0"), file.path(path, "DESCRIPTION"))
writeLines("useDynLib(halves, .registration = TRUE)", file.path(path, "NAMESPACE"))
writeLines("half <- function(x) { declare(type(x = double(NA))); x / 2 }",
           file.path(path, "R", "half.R"))
print(tccq_compile_package(path))
tccq_compile_package(path, check = TRUE)
unlink(dirname(path), recursive = TRUE)
}
