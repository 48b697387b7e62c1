-- Typst keeps only the last label of an element, so each id gets an unseen element of its own.
function Span(span)
  if FORMAT == "typst" and span.identifier ~= "" then
    local anchor = pandoc.Span(pandoc.RawInline("typst", "#metadata(none)"), { id = span.identifier })
    return { anchor } .. span.content
  end
end
