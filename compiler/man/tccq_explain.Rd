\name{tccq_explain}
\alias{tccq_explain}
\title{What the Compiler Did with Each Line}
\description{
Says what is fused, vectorised, threaded, still checked, copied or left to R in optimised code,
and why.
}
\usage{tccq_explain(fn, ...)}
\arguments{
\item{fn}{a function. For one that is compiled and has been called, the variant that was used last
  is explained; this is the way to explain a function with undeclared arguments.}
\item{...}{\code{backend}, \code{fallback} or \code{math}, as for \code{\link{tccq_compile}}.}
}
\value{
A data frame with a row for each remark, which prints line by line. Its columns are \code{line},
\code{column}, \code{topic}, \code{applied} (whether the thing was done), \code{text}, \code{file}
and \code{source}.
}
\examples{
tccq_explain(function(x, y) {
  declare(type(x = double(n), y = double(n)))
  sum(sqrt(x * x + y * y))
})
}
