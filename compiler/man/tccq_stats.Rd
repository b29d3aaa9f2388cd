\name{tccq_stats}
\alias{tccq_stats}
\title{How a Compiled Function Has Run}
\description{Gives the counters of a compiled function in this process.}
\usage{tccq_stats(f)}
\arguments{\item{f}{a function from \code{\link{tccq_compile}}.}}
\value{
A list of
\item{tier}{\code{"tinycc"} or \code{"shlib"}: what built the variant that was used last.}
\item{calls}{the number of calls.}
\item{replays}{how many of them were handed back to the interpreter.}
\item{reason}{why the last of those was, or \code{NA}.}
\item{variants}{the argument types of each variant.}
\item{retries}{how often a call started again in more general code, because a guessed type was wrong.}
}
\examples{
square <- tccq_compile(function(x) x * x)
square(2)
square(1:3)
tccq_stats(square)
}
