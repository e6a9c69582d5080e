# Sites that long texts are downloaded from. Requests go one at a time, `pause` seconds apart.
wikipedia:
  title: Wikipedia
  address: https://{language}.wikipedia.org/w/api.php
  # Clients that name no contact get 10 requests a minute; with `contact` set, 200.
  # https://www.mediawiki.org/wiki/Wikimedia_APIs/Rate_limits
  pause: 6.1
  topics: {en: history of science, zh: 科学史}
  credit: Wikipedia contributors, CC BY-SA 4.0
arxiv:
  title: arXiv
  address: https://export.arxiv.org/api/query
  pause: 3.1 # https://info.arxiv.org/help/api/tou.html
  topics: {en: education}
  credit: arXiv abstracts, CC0 1.0
paul_graham:
  title: Paul Graham's essays
  address: https://paulgraham.com/articles.html
  pause: 1
  topics: {en: ""}
  credit: © Paul Graham
