//! What rustdoc's pages declare, as plain text.

/// The file and the path of each item in `all.html`.
pub fn items(html: &str) -> impl Iterator<Item = (&str, String)> {
    let lists = between(html, r#"<ul class="all-items">"#, "</ul>");
    let links = lists.flat_map(|list| between(list, r#"<a href=""#, "</a>"));
    links.filter_map(|link| link.split_once(r#"">"#)).map(|(file, path)| (file, text(path)))
}

/// The declaration, the members, the methods and the implemented traits on the page of one item.
pub fn facts(html: &str) -> Vec<String> {
    let section = |id: &str| {
        let start = format!(r#"<h2 id="{id}""#);
        let rest = html.split_once(&start).map_or("", |(_, rest)| rest);
        rest.split_once(r#"<h2 id=""#).map_or(rest, |(own, _)| own)
    };
    let headers = |id, level| {
        let (start, end) = (format!(r#"<{level} class="code-header">"#), format!("</{level}>"));
        between(section(id), &start, &end).map(text).collect::<Vec<_>>()
    };
    let declarations = between(html, r#"<pre class="rust item-decl">"#, "</pre>");
    let mut facts: Vec<_> = declarations.take(1).flat_map(|code| parts(&text(code))).collect();
    facts.extend(headers("implementations", "h4"));
    // Which unstable traits are shown depends on the compiler.
    let traits = headers("trait-implementations", "h3").into_iter();
    facts.extend(traits.filter(|line| !line.contains("StructuralPartialEq")));
    let automatic = headers("synthetic-implementations", "h3").into_iter();
    facts.extend(automatic.filter(|line| line.contains("Send for") || line.contains("Sync for")));
    facts
}

/// The head of a declaration and each of its fields or variants, so that a new one only adds a line.
fn parts(declaration: &str) -> Vec<String> {
    let Some((head, body)) = declaration.split_once('{') else { return vec![declaration.into()] };
    let mut depth = 0;
    let members = body.strip_suffix('}').unwrap_or(body).split(|c| {
        depth += i32::from("(<{[".contains(c)) - i32::from(")>}]".contains(c));
        c == ',' && depth == 0
    });
    let members: Vec<_> = members.map(str::trim).filter(|member| !member.is_empty()).collect();
    members.into_iter().chain([head.trim()]).map(str::to_owned).collect()
}

fn between<'a>(html: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    html.split(start).skip(1).filter_map(move |rest| Some(rest.split_once(end)?.0))
}

/// `html` on one line, without its tags and controls.
fn text(html: &str) -> String {
    let mut html = html.replace("<div", " <div").replace("</div>", " ").replace('ⓘ', "");
    if let Some((start, end)) = html.find("<summary").zip(html.find("</summary>")) {
        html.replace_range(start..end, "");
    }
    let pieces = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    let line = pieces.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ");
    let spellings = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&#39;", "'"),
        ("&quot;", "\""),
        ("&amp;", "&"),
        ("( ", "("),
        (", )", ")"),
    ];
    spellings.iter().fold(line, |line, (from, to)| line.replace(from, to))
}
