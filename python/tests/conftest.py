import pytest
from support import INT8, MODELS

import tflir


@pytest.fixture
def model():
    return tflir.load(INT8)


@pytest.fixture(params=MODELS, ids=lambda path: path.stem)
def any_path(request):
    return request.param
