// Compiled without Tenon's processor, and used as a jar.
package library

import com.fasterxml.jackson.annotation.JsonProperty
import dev.tenon.annotations.Tool

@JvmInline value class Isbn(val digits: String)

data class Book(
  @JsonProperty("code") val isbn: Isbn,
  val title: String = "Untitled",
  val tags: List<String?> = emptyList(),
  val isLent: Boolean = false,
)

@JvmRecord data class Point(val x: Int, val y: Int = 5)

sealed interface Loan {
  data object None : Loan

  data class Until(val day: Int = 14) : Loan
}

interface Opening {
  @Tool("Gives the hours.") fun hours(day: String = "Monday") = "$day at 9"
}

class Shelf : Opening {
  @Tool("Finds a book.") fun book(isbn: Isbn, title: String = "Emma") = Book(isbn, title)
}

class Catalogue {
  var opened = 0

  suspend fun total(prefix: String = "abc") = prefix.length

  internal fun rebuild() {}
}
