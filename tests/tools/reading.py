"""How well posts are read. `python -m tests.tools.reading fitted` names the misread ones too."""

import sys
from collections import Counter
from multiprocessing import Pool

from tests.posts.marked import FITTED, UNSEEN, judged, posts_in

if __name__ == "__main__":
    fitted = "fitted" in sys.argv
    posts = [*posts_in(FITTED if fitted else UNSEEN)]
    with Pool() as pool:
        found = pool.map(judged, posts)
    for post, how in zip(posts, found, strict=True):
        if fitted and not how.startswith("right"):
            print(f"{how}: {post.title}")
    print(f"Of {len(posts)} posts: {dict(Counter(found).most_common())}")
