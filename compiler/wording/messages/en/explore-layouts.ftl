### The diagrams of memory layouts.

## Kinds

layout-struct = struct
layout-tuple = tuple
layout-enum = enum
layout-array = array
layout-string = string
layout-function = function type
layout-closure = closure
layout-box = box

## What a value of each kind is

layout-record-summary = A pointer to the fields, which lie in the order written. Each starts at a multiple of its own size.
layout-tags-summary = No constructor has a payload, so a value is only a number in a register. Nothing is allocated.
layout-variants-summary = A pointer to one of these objects. `match` reads the tag to learn which.
layout-array-summary = A pointer to a handle, which points to the elements. When `push` replaces a full buffer, the handle stays where it is.
layout-unit-array-summary = A `Unit` takes no bytes, so this array is a length and nothing more.
layout-string-summary = A pointer to a length, with the characters straight after it.
layout-function-summary = A pointer to some function's closure. A caller reads only `code`, which knows what follows.
layout-closure-summary = The address of the function's code, and a copy of each variable that it uses from around it.
layout-box-summary = A closure captures this `let mut` variable, so it lives on the heap, where both sides see each assignment.

## Objects

layout-object = { $bytes } bytes on the heap
layout-tag = `{ $name }`
layout-variant = `{ $name }`: { $bytes } bytes on the heap
layout-static-variant = `{ $name }`: { $bytes } bytes of static data, shared by every use
layout-handle = The handle: { $bytes } bytes on the heap
layout-buffer = What `buffer` points to: { $stride ->
        [one] one byte
       *[other] { $stride } bytes
    } for each element
layout-string-object = The length, then { $stride } bytes for each character
layout-any-closure = How every closure begins
