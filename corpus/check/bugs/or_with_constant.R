# Whether a day is at the weekend.
kernel <- function(day) {
  declare(type(day = integer(1)))
  if (day == 6 || 7) "weekend" else "weekday" # bug: dead-branch
}
corrected <- function(day) {
  declare(type(day = integer(1)))
  if (day == 6 || day == 7) "weekend" else "weekday"
}
