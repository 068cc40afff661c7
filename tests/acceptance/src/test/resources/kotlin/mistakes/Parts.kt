// says Parts cannot be used: its metadata does not list its members
@file:JvmMultifileClass
@file:JvmName("Parts")

package mistakes

@dev.tenon.annotations.Tool("d") fun part(title: String? = "Dr") = title
