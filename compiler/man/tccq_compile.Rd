\name{tccq_compile}
\alias{tccq_compile}
\alias{tccq}
\alias{tccq-package}
\title{Compile an R Function}
\description{
Compiles a numeric R function to native code with the same outcome: value, attributes, errors,
warnings, output, visibility and random numbers.
}
\usage{
tccq_compile(fn, mode = c("compile", "code", "ir"), backend = tccq_backend_auto(),
             fallback = c("hard", "auto"), math = c("exact", "fast"),
             interface = c("Call", "External"), extlibs = list())
}
\arguments{
\item{fn}{a function written in R. Its argument types may be stated with \code{\link{declare}}.}
\item{mode}{\code{"compile"} gives a function, \code{"code"} a C file that builds with
  \command{R CMD SHLIB}, and \code{"ir"} the compiler's intermediate representation.}
\item{backend}{what builds the C code; see \code{\link{tccq_backend_auto}}.}
\item{fallback}{whether a call that cannot be compiled is refused (\code{"hard"}) or handed to R
  at run time (\code{"auto"}).}
\item{math}{\code{"fast"} may regroup sums, fuse multiplications with additions and use a vector
  maths library, which changes the last bits of results.}
\item{interface}{whether native code is entered by \code{\link{.Call}} or \code{\link{.External}}.
  The latter is always used for more than 64 arguments.}
\item{extlibs}{a list of \code{\link{tccq_library}} objects, for functions that call C.}
}
\details{
A variant is compiled for each combination of argument types that the function meets, so a call can
be refused although earlier ones were not. If every argument is declared, the first variant is
compiled at once.

Arguments are evaluated on entry. Functions that \code{fn} calls are bound when it is compiled; other
free variables are read at each call. When compiled code meets a rare case that it does not handle,
the interpreter replays the call; \code{\link{tccq_stats}} counts these.

The result can be saved or sent to a worker that has \pkg{tccq} installed. It takes its helper
functions along, and compiles itself again on first use.
}
\section{Errors}{
All inherit from \code{tccq_error}. Code that cannot be compiled gives a \code{tccq_refusal}, with
the fields \code{kind}, \code{reason}, \code{way_out}, \code{file}, \code{line} and \code{column}.
}
\value{
A function with the formals of \code{fn}, or a string for the modes \code{"code"} and \code{"ir"}.
\code{as.function()} of that function gives the original.
}
\examples{
weighted_total <- function(x, w) {
  declare(type(x = double(n), w = double(n)))
  total <- 0
  for (i in seq_along(x)) total <- total + x[i] * w[i]
  total
}
fast <- tccq_compile(weighted_total)
x <- runif(100)
identical(fast(x, rev(x)), weighted_total(x, rev(x)))
try(fast(1:3, x))

tccq_compile(weighted_total, mode = "ir")
}
