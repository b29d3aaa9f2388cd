\name{tccq_check}
\alias{tccq_check}
\title{Find a Function's Bugs Before It Runs}
\description{
Looks for subscripts out of range, ranges that run backwards, integer overflow, \code{NA} in
conditions, lengths that do not match, variables without a value, dead branches, endless loops and
costly habits in loops. The function is not run, and need not be declared or wholly compilable.
}
\usage{
tccq_check(fn, notes = FALSE)
}
\arguments{
\item{fn}{a function written in R.}
\item{notes}{whether to include what holds for almost any function, such as that an argument may
be \code{NA}.}
}
\details{
An \emph{error} fails whenever it is reached. A \emph{warning} names an allowed input that triggers
it. A comment such as \code{# tccq-ignore: recycling} silences that rule on its line.

Positions refer to the function's source file if it was read with \code{keep.source = TRUE}, and
otherwise to its deparsed text.
}
\value{
A data frame with one row per finding, which prints with source lines and carets. Its columns are
\code{rule}, \code{severity}, \code{line}, \code{column}, \code{message}, \code{fix},
\code{example} (R code for a list of arguments that shows the finding, or \code{NA}), \code{file}
and \code{source} (the text of the line).
}
\examples{
steps <- function(x) {
  declare(type(x = double(NA)))
  for (i in seq_along(x)) x[i] <- x[i + 1] - x[i]
  x
}
tccq_check(steps)
}
