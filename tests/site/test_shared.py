"""Tests of the server's pages that hold on the built site too."""

from tests.web.test_home import test_the_home_page_offers_a_game_until_it_ends  # noqa: F401
from tests.web.test_teaching import (  # noqa: F401
    test_a_class_gives_a_link_to_its_own_site_and_is_deleted,
    test_a_class_is_named_on_its_page_and_listed_so,
    test_homework_goes_out_as_a_link_and_comes_back_as_a_file,
)
