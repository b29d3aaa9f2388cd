\name{tccq_threads}
\alias{tccq_threads}
\title{The Number of Threads}
\description{
Gets or sets how many threads optimised code may use. Results do not depend on it. The default is
\env{OMP_NUM_THREADS}, or else the number of cores that the process may use.
\env{OMP_THREAD_LIMIT} caps any number.
}
\usage{tccq_threads(n)}
\arguments{\item{n}{the new number, or \code{NULL} for the default.}}
\value{The number before the call; invisibly, if \code{n} is given.}
\examples{
before <- tccq_threads(1)
tccq_threads()
tccq_threads(before)
}
