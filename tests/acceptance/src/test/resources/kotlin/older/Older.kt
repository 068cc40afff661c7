// Compiled as Kotlin 2.2, whose metadata has no annotations. Each "says" must be printed.
package older

import com.fasterxml.jackson.annotation.*
import dev.tenon.annotations.*

@JvmInline value class Id(val value: Long)

data class Renamed(@JsonProperty("user_id") val id: Id)

data class Keyword(@JsonIgnore val private: String = "")

class Mixed {
  // says [tenon:kotlin-hidden-annotations] kapt hides the annotations of Mixed.find
  @Tool("d") fun find(id: Id) = id

  // says kapt hides the annotations of the constructor of Renamed
  @Tool("d") fun renamed(): Renamed = TODO()

  // says kapt hides the annotations of Keyword.private
  @Tool("d") fun keyword(): Keyword = TODO()
}

class Alone {
  // says [tenon:kotlin-hidden-function] If Alone.only is a tool
  @Tool("d") fun only(id: Id) = id
}
